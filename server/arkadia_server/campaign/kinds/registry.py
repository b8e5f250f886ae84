"""Every kind of roll. The event decoder and the table of commands both come from this union."""

from typing import get_args

from arkadia_server.campaign.kinds import damage, free, opposed, test, wear
from arkadia_server.campaign.kinds.interface import Kind

AnyResult = (
    test.TestResult
    | opposed.OpposedResult
    | damage.DamageResult
    | wear.WearResult
    | free.FreeResult
)

KINDS: tuple[type[Kind], ...] = get_args(AnyResult)
