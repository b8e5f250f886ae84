"""Refusals. Each is declared beside the code that raises it, in English and in French."""

from dataclasses import dataclass
from typing import Any

from arkadia_client.protocol.problems import STATUS, TITLES, Problem, ProblemCode
from arkadia_rules.messages import Message


class Refusal(Exception):
    """Becomes a problem. `members` are added to it, so they must be safe for the asking seat."""

    def __init__(self, code: ProblemCode, message: Message, **members: Any) -> None:
        super().__init__(message.en)
        self.code = code
        self.message = message
        self.members = members

    def problem(self) -> Problem:
        problem: Problem = {
            "type": "about:blank",
            "title": TITLES[self.code],
            "status": STATUS[self.code],
            "code": self.code,
            "detail": self.message.en,
            "detail_fr": self.message.fr,
        }
        return problem | self.members  # type: ignore[return-value]


@dataclass(frozen=True, slots=True)
class Reason:
    """A refusal with blanks: `raise SPENT(name=track.name)`."""

    code: ProblemCode
    en: str
    fr: str
    field: str | None = None  # of the command, for programs: the sentence is for people

    def __call__(self, **values: object) -> Refusal:
        field = self.field or values.get("field")
        members = {"field": field} if field else {}
        return Refusal(self.code, Message(self.en, self.fr).format(**values), **members)
