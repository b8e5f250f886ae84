"""A secret roll is revealed under today's names: an older one may be a secret in itself."""

from msgspec.structs import replace

from arkadia_server.campaign.roll import (
    DamageResult,
    Defences,
    Named,
    OpposedResult,
    Roll,
    TestResult,
    WearResult,
)
from arkadia_server.campaign.state import State


def under_present_names(roll: Roll, state: State) -> Roll:
    def present(old: Named | None) -> Named | None:
        return Named(old.id, state.characters[old.id].name) if old else None

    match result := roll.result:
        case TestResult(against=Defences() as against):
            defenders = [replace(d, character=present(d.character)) for d in against.defenders]
            result = replace(result, against=replace(against, defenders=tuple(defenders)))
        case OpposedResult():
            first, second = (
                replace(side, character=present(side.character))
                for side in (result.first, result.second)
            )
            result = replace(result, first=first, second=second)
        case DamageResult():
            result = replace(result, target=present(result.target))
        case WearResult(track=Named(id=track)):
            result = replace(result, track=Named(track, state.tracks[track].name))
    return replace(roll, character=present(roll.character), result=result)
