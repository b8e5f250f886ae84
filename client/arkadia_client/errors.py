"""Everything that the client raises."""

from arkadia_client.protocol.problems import Problem


class ArkadiaError(Exception):
    """Its message is one line, with no token in it."""


class BadLink(ArkadiaError, ValueError):
    """The text is not the kind of link that was expected."""


class Unreachable(ArkadiaError):
    """No Arkadia server answered. Whatever was being sent may or may not have happened."""


class Closed(ArkadiaError):
    """The table was closed, by its owner or by a server that asked not to be called again."""


class Revoked(Closed):
    """The link does not open this campaign, or no longer does."""


class Declined(ArkadiaError):
    """The GM declined a request to join, or let it expire."""


class Refused(ArkadiaError):
    """The server answered with a problem. Each known `code` has its subclass."""

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem["detail"])
        self.problem = problem


class Unauthenticated(Refused):
    """No token, a revoked one, or another campaign's."""


class Forbidden(Refused):
    """This seat may not do that."""


class NotFound(Refused):
    """An id that is unknown, or hidden from this seat."""


class Conflict(Refused):
    """Not in the present state."""


class TooLarge(Refused):
    """Past a limit of size."""


class Invalid(Refused):
    """Wrong in itself."""


class RateLimited(Refused):
    """Past a limit of rate. This call did nothing."""


class Unavailable(Refused):
    """The outcome is unknown, and retrying has not settled it."""


class Damaged(Unavailable):
    """The campaign's stored record is damaged. Retrying is no use until the host restores it."""


_BY_CODE: dict[str, type[Refused]] = {
    "unauthenticated": Unauthenticated,
    "forbidden": Forbidden,
    "not_found": NotFound,
    "conflict": Conflict,
    "too_large": TooLarge,
    "invalid": Invalid,
    "rate_limited": RateLimited,
    "unavailable": Unavailable,
}


def refusal(problem: Problem) -> Refused:
    if problem.get("cause") == "damaged":
        return Damaged(problem)
    return _BY_CODE.get(problem["code"], Refused)(problem)
