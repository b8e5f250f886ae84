"""A roll, as the parts that a line or a page lays out."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from arkadia_client.protocol.kinds.views import AgainstView, CheckView, ModifierView
from arkadia_client.protocol.rolls import (
    DamageRoll,
    FreeRoll,
    OpenRoll,
    OpposedRoll,
    RollView,
    TestRoll,
    WearRoll,
    kind_of,
)
from arkadia_rules.checks import D20
from arkadia_rules.codes import NAMES, Code
from arkadia_rules.messages import Message
from arkadia_rules.visibility import PURPOSES
from arkadia_server.audit.telling.words import (
    EDGES,
    KINDS,
    SEVERITIES,
    VISIBILITIES,
    Words,
    joined,
    signed,
)

Tone = Literal["plain", "good", "bad", "triumph", "disaster"]

AGAINST = Message("{what} against {other}", "{what} contre {other}")
GM = Message("The GM", "Le MJ")
PHYSICAL = Message("physical dice", "dés physiques")
REVEALED = Message("revealed", "révélé")
OVERRULED = Message("the GM’s decision", "décision du MJ")
VOIDED = Message("voided", "annulé")
BEFORE = Message("before", "avant")
NOTE = Message("Note: {note}", "Note\u00a0: {note}")
HIDDEN_DC = Message("hidden DC", "DC cachée")
COIN = Message("by a coin toss", "à pile ou face")
WINS = Message("{name} wins", "{name} l’emporte")
BEATS = Message("Beats {count} of {all}", "Adversaires battus\u00a0: {count} sur {all}")
DAMAGE_TO = Message("Damage to {name}", "Dégâts sur {name}")
WEAR_OF = Message("Wear: {name}", "Usure\u00a0: {name}")
THRESHOLD = Message("threshold {threshold}", "seuil {threshold}")
HOLDS = Message("Holds at D{die}", "Tient à D{die}")
SPENT = Message("Spent", "Épuisé")
TEST_VERDICTS: dict[tuple[str, bool], tuple[Message, Tone]] = {
    ("success", False): (Message("Success", "Réussite"), "good"),
    ("success", True): (Message("Critical success", "Réussite critique"), "triumph"),
    ("failure", False): (Message("Failure", "Échec"), "bad"),
    ("failure", True): (Message("Critical failure", "Échec critique"), "disaster"),
}
DAMAGE_TONES: dict[str, Tone] = {"fatigue": "plain", "severe": "bad", "critical": "disaster"}


class Face(NamedTuple):
    sides: int
    value: int
    kept: bool


class Working(NamedTuple):
    """Dice, and the sum that follows them."""

    faces: list[Face]
    sums: Words
    who: Words | None = None  # one side of an opposed test


@dataclass(slots=True)
class ToldRoll:
    title: Words
    workings: list[Working] = field(default_factory=list)
    verdict: Words | None = None
    tone: Tone = "plain"
    who: str | None = None
    label: str | None = None
    tags: list[Words] = field(default_factory=list)
    note: str | None = None
    voided: bool = False


def tell_roll(roll: RollView, name: str | None = None, track_name: str | None = None) -> ToldRoll:
    """The two names come from the entry, since a masked roll has none."""
    if roll["masked"]:
        story = ToldRoll(WEAR_OF.format(name=track_name) if track_name else KINDS[roll["kind"]])
        story.who = name
    else:
        story = _tell_whole(roll)
        story.who, story.label = roll["character_name"], roll["label"]
        story.note = roll.get("note")
        flags = (PHYSICAL, roll["physical"]), (REVEALED, roll["revealed"])
        story.tags += [tag for tag, holds in (*flags, (OVERRULED, roll["overruled"])) if holds]
    if roll["visibility"] != "public":
        story.tags.insert(0, VISIBILITIES[roll["visibility"]])
    if roll["voided"]:
        story.voided = True
        story.tags.append(VOIDED)
    return story


def skill_name(code: Code | None) -> Words:
    return NAMES[code] if code else "D20"


def tell_modifier(modifier: ModifierView) -> Message:
    return joined(filter(None, [signed(modifier["value"]), modifier["label"]]), "\u00a0")


def tell_against(what: Words, against: AgainstView | None) -> Words:
    if against is None:
        return what
    defence: Words = NAMES[against["defence"]]
    if "character_name" in against:
        defence = joined([defence, f"({against['character_name']})"], " ")
    return AGAINST.format(what=what, other=defence)


def _tell_whole(roll: OpenRoll) -> ToldRoll:
    match roll["kind"]:
        case "test":
            return _tell_test(roll)
        case "opposed":
            return _tell_opposed(roll)
        case "damage":
            return _tell_damage(roll)
        case "wear":
            return _tell_wear(roll)
        case "free":
            return _tell_free(roll)


def _faces(sides: int, faces: list[int], kept: int | None) -> list[Face]:
    place = faces.index(kept) if kept in faces else None
    return [Face(sides, face, index == place) for index, face in enumerate(faces)]


def _sums(modifiers: list[ModifierView], total: int) -> Message:
    return joined([*map(tell_modifier, modifiers), f"=\u00a0{total}".replace("-", "−")], " ")


def _check(check: CheckView, who: Words | None = None) -> Working:
    faces = _faces(D20, check["faces"], check["kept"])
    return Working(faces, _sums(check["modifiers"], check["total"]), who)


def _edge(edge: str) -> list[Words]:
    return [EDGES[edge]] if edge in EDGES else []


def _tell_test(roll: TestRoll) -> ToldRoll:
    what = skill_name(roll["skill"])
    if "weapon" in roll:
        what = joined([roll["weapon"]["name"], what])
    working = _check(roll)
    if roll["dc"] is not None:
        working = working._replace(sums=joined([working.sums, f"DC\u00a0{roll['dc']}"]))
    story = ToldRoll(tell_against(what, roll.get("against")), [working], tags=_edge(roll["edge"]))
    if roll["outcome"]:
        story.verdict, story.tone = TEST_VERDICTS[roll["outcome"], roll["critical"]]
    elif "beats" in roll and "against" in roll:
        watchers = roll["against"].get("characters", [])
        story.verdict = BEATS.format(count=len(roll["beats"]), all=len(watchers))
    if "purpose" in roll:
        story.tags.append(PURPOSES[roll["purpose"]])
    if roll.get("hide_dc"):
        story.tags.append(HIDDEN_DC)
    return story


def _tell_opposed(roll: OpposedRoll) -> ToldRoll:
    first, second = roll["first"], roll["second"]
    title = AGAINST.format(what=skill_name(first["skill"]), other=skill_name(second["skill"]))
    workings = [_check(side, side["character_name"] or GM) for side in (first, second)]
    verdict = WINS.format(name=roll[roll["outcome"]]["character_name"] or GM)
    return ToldRoll(title, workings, verdict, tags=[COIN] if roll["coin"] else [])


def _tell_damage(roll: DamageRoll) -> ToldRoll:
    target = roll["target_name"]
    return ToldRoll(
        DAMAGE_TO.format(name=target) if target else KINDS["damage"],
        [Working(_faces(roll["die"], roll["faces"], roll["kept"]), f"D{roll['die']}")],
        SEVERITIES[roll["outcome"]],
        DAMAGE_TONES[roll["outcome"]],
        tags=_edge(roll["edge"]),
    )


def _tell_wear(roll: WearRoll) -> ToldRoll:
    story = ToldRoll(WEAR_OF.format(name=roll["track_name"]), tags=_edge(roll["edge"]))
    if die := roll["die"]:
        sums = joined([f"D{die}", THRESHOLD.format(threshold=roll["threshold"])])
        story.workings = [Working(_faces(die, roll["faces"], roll["kept"]), sums)]
    match roll["outcome"]:
        case "holds":
            story.verdict = HOLDS.format(die=die)
        case "degrades":
            story.verdict, story.tone = f"D{die} → D{roll['die_after']}", "bad"
        case "spent":
            story.verdict, story.tone = SPENT, "disaster"
    return story


def _tell_free(roll: FreeRoll) -> ToldRoll:
    (throw,) = kind_of(roll).throws(roll)
    faces = [
        Face(sides, face, index not in roll["dropped"])
        for index, (sides, face) in enumerate(zip(throw.dice, throw.faces, strict=True))
    ]
    return ToldRoll(roll["formula"], [Working(faces, _sums(roll["modifiers"], roll["total"]))])
