"""One roll against the rules: its faces, its sums and its verdict."""

from arkadia_client.protocol.rolls import OpenRoll, kind_of
from arkadia_rules.messages import RuleError
from arkadia_server.audit.verifying.findings import Checked, Flaw, Unproved


def check_verdict(roll: OpenRoll) -> Checked | Unproved:
    """Raises a flaw, or says how far the verdict could be checked."""
    try:
        is_exact = kind_of(roll).judge_again(roll)
    except RuleError as error:
        raise Flaw(error.message) from None
    if roll["overruled"]:
        return Unproved.OVERRULED
    return Checked.VERDICTS if is_exact else Unproved.HIDDEN_DC
