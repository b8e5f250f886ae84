"""Wear tests."""

from arkadia_client.protocol.roll_commands import RollWear
from arkadia_rules.dice import dice_thrown, net_edge
from arkadia_rules.visibility import Visibility
from arkadia_rules.wear import SPENT, judge_wear
from arkadia_server.campaign.decision import ARCHIVED, Decision
from arkadia_server.campaign.roll import Audience, Named, WearResult
from arkadia_server.campaign.rolling.audiences import audience_of
from arkadia_server.campaign.rolling.dice_source import DiceSource, named
from arkadia_server.campaign.state import Track
from arkadia_server.refusals import Reason

TAKES_THE_TRACKS = Reason(
    "invalid",
    "visibility: a wear test always takes its track’s.",
    "Un test d’usure a toujours la visibilité de sa jauge.",
)
STALE_TRACK = Reason(
    "conflict",
    "{name} has just been tested or changed, so it was not rolled again.",
    "{name} : cette jauge vient d’être testée ou modifiée, le dé n’a donc pas été relancé.",
)
SPENT_TRACK = Reason(
    "conflict",
    "{name} is spent. It must be repaired before another test.",
    "{name} : l’usure est atteinte. Il faut réparer avant un nouveau test.",
)


def roll_wear(decision: Decision, command: RollWear) -> None:
    track = decision.track(command.track)
    audience = wear_audience(decision, track, command.visibility)
    if command.seen not in (None, track.revision):
        raise STALE_TRACK(name=track.name)

    source = DiceSource(decision, command, audience, physical=command.faces is not None)
    edge = net_edge(command.advantages, command.disadvantages)
    ends = decision.state.campaign.settings.wear_ends
    worn = (Named(track.id, track.name), track.die, track.threshold, ends, edge)
    if track.die == SPENT:
        result = WearResult(*worn, faces=(), kept=None, die_after=SPENT, outcome="spent")
    else:
        faces = source.faces(dice_thrown(track.die, edge), command.faces)
        result = WearResult(
            *worn, faces, *judge_wear(track.die, track.threshold, faces, edge, ends)
        )
    source.record(named(decision.state.characters.get(track.character or "")), result)


def wear_audience(decision: Decision, track: Track, asked: Visibility | None) -> Audience:
    """Who would see a test of this track, if the sender may make one."""
    visibility = decision.state.track_visibility(track)
    if visibility == "private" and track.character:
        decision.own_character(track.character)
    if asked not in (None, visibility):
        raise TAKES_THE_TRACKS()
    if track.archived:
        raise ARCHIVED(name=track.name)
    # A blind track takes a roll even when spent, since a refusal would tell.
    if track.die == SPENT and visibility != "blind":
        raise SPENT_TRACK(name=track.name)
    return audience_of(decision, visibility, [track.character] if track.character else [])
