"""Two campaigns played in step. The table is shown the same; all that is hidden differs.

Each twin has two sources of chance: `shown`, seeded alike in both, and `hidden`, its own. Nothing
drawn from `hidden` may ever make a difference to a player or a display.
"""

import random
import re
import uuid

from tests.support.pictures import upload
from tests.support.twin_bestiary import BestiaryMoves
from tests.support.twin_notebook import NotebookMoves
from tests.support.twin_notes import NoteMoves
from tests.support.twin_pillars import PillarMoves
from tests.support.twin_scenes import SceneMoves

SKILLS = ["FOR", "DEX", "OBS", "CAC", "EVASION"]
DICE = [4, 6, 8, 10, 12, 20]
SEVERITIES = ["fatigue", "severe", "critical"]

_RANDOM = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|[0-9a-f]{32,}")
_NAMESAKE = re.compile(r"(?<=[ \\]#)\d{2,}")  # made from its id; Markdown escapes the sign
_TIME = re.compile(r"(\d{4}-\d\d-\d\d[T ])?\d\d:\d\d(:\d\d(\.\d+)?)?Z?|\d{4}-\d\d-\d\d")
# A chronicle gives the minute and the day only where they change, and real twins play in turn.
_CLOCK = re.compile(r'\d\d:\d\d(?=</time>)|<p class="day">[^<]*</p>')


def without_chance(text):
    """Ids, hashes and keys become their order of first appearance, so a repeat still shows."""
    order = {}
    numbered = _RANDOM.sub(lambda found: f"<{order.setdefault(found[0], len(order))}>", text)
    return _TIME.sub("<time>", _CLOCK.sub("", _NAMESAKE.sub("<n>", numbered)))


class Voice:
    """A seat on a real server, as a twin wants it."""

    def __init__(self, seat):
        self.seat, self.id = seat, seat.id

    def answer(self, type, /, **fields):
        return self.seat.attempt(type, **fields).json()

    def upload(self, file):
        return upload(self.seat, file)


class Twin(BestiaryMoves, NoteMoves, NotebookMoves, PillarMoves, SceneMoves):
    """Seats need `.id` and `.answer(type, **fields)`; `gm_state()` gives the GM's state."""

    def __init__(self, gm, players, gm_state, seed, variant):
        self.gm, self.players, self.gm_state = gm, players, gm_state
        self.shown = random.Random(seed)
        self.hidden = random.Random(f"{seed}/{variant}")
        self.answers = []  # all that the players were answered
        self.made = set()  # the types of command that succeeded
        self.party, self.npcs, self.tracks, self.rolls, self.requests = [], [], [], [], []
        self.blind_tracks, self.blind_rolls = [], []
        self.secret_npcs, self.secret_tracks, self.secret_rolls = [], [], []
        self.blows = []  # their attacks and the players' steps
        self.bait = []  # rolls that secret ones may cite, and that are only ever voided

    def play(self, moves):
        self._set_up()
        shown = [getattr(self, name) for name in dir(self) if name.startswith("show_")]
        hidden = [getattr(self, name) for name in dir(self) if name.startswith("hide_")]
        for _ in range(moves):
            while self.hidden.random() < 0.45:
                self.hidden.choice(hidden)()
            self.shown.choice(shown)()
        return self

    def send(self, seat, type, /, into=None, **fields):
        answer = seat.answer(type, **fields)
        if seat is not self.gm:
            self.answers.append(answer)
        if "entry" not in answer:
            return None
        self.made.add(type)
        if into is not None:
            into.append(answer["entry"]["id"])
        return answer["entry"]["id"]

    def _set_up(self):
        self.hide_npc()
        for seat in self.players:
            self.send(self.gm, "seat.edit", seat=seat.id, physical_dice=True)
            self.send(seat, "character.add", self.party, name="Ysolde", skills={"FOR": 2})
        self.send(self.gm, "character.add", self.npcs, name="Baron", hidden=False)
        self.send(self.gm, "track.add", self.tracks, name="Rations", die=12)
        self.send(
            self.gm, "track.add", self.blind_tracks, name="Patience", die=6, visibility="blind"
        )
        self.send(
            self.gm, "track.add", self.secret_tracks, name="Torche", die=6, visibility="secret"
        )
        self.send(self.gm, "roll.test", self.secret_rolls, purpose="danger")
        self.send(self.gm, "roll.test", self.blind_rolls, visibility="blind")
        self.send(self.gm, "roll.test", self.rolls, faces=[7])
        self.send(self.gm, "roll.test", self.bait, faces=[9])

    def _note(self):
        return {"note": f"note {self.hidden.random()}"} if self.hidden.random() < 0.7 else {}

    def _far(self):
        """A hidden number that no total comes near, on the same side in both twins."""
        return self.shown.choice([-1, 1]) * self.hidden.randint(200, 900)

    def _seat(self):
        return self.shown.choice([self.gm, *self.players])

    def _character(self):
        return self.shown.choice(self.party + self.npcs)

    def _roller(self):
        """A seat, and a character that is usually theirs."""
        index = self.shown.randrange(len(self.players))
        if self.shown.random() < 0.5:
            return self.players[index], self.party[index]
        return self._seat(), self._character()

    def _side(self, character):
        faces = [self.shown.randint(1, 20)]
        return {"character": character, "skill": self.shown.choice(SKILLS), "faces": faces}

    def _open(self):
        return self.shown.choice(["public", "public", "private"])

    # Moves that are the same in both twins, but for their notes, DCs and blind faces.

    def show_test(self):
        seat, character = self._roller()
        extra = self._note() if seat is self.gm else {}
        if seat is self.gm and self.shown.random() < 0.6:
            extra |= {"dc": self._far(), "hide_dc": True}
        into = self.shown.choice([self.rolls, self.rolls, self.bait])
        self.send(
            seat, "roll.test", into, **self._side(character), visibility=self._open(), **extra
        )

    def show_attack(self):
        target = self.shown.choice(self.npcs)
        self.send(
            self.gm, "character.edit", character=target, overrides={"PERCEPTION": self._far()}
        )
        seat, character = self._roller()
        against = self.shown.choice(
            [{"character": target}, {"characters": [target, self.party[0]]}]
        )
        against["defence"] = "PERCEPTION"
        self.send(seat, "roll.test", self.rolls, **self._side(character), against=against)

    def show_blind_roll(self):
        seat, character = self._roller()
        extra = self._note() if seat is self.gm else {}
        if seat is self.gm and self.hidden.random() < 0.5:
            extra["faces"] = [self.hidden.randint(1, 4)]
        type, fields = self.shown.choice(
            [
                ("roll.test", {"character": character, "skill": "OBS", "purpose": "intentions"}),
                ("roll.damage", {"die": 8, "target": character, "visibility": "blind"}),
                ("roll.text", {"text": "/br 1d20+FOR # ruse", "character": character}),
                ("roll.wear", {"track": self.shown.choice(self.blind_tracks)}),
                ("roll.wear", {"track": self.blind_tracks[0]}),
            ]
        )
        self.send(seat, type, self.blind_rolls, **fields, **extra)

    def show_opposed(self):
        seat, character = self._roller()
        first = self.shown.choice([self._side(self._character()), {"roll": self._roll()}])
        sides = {"first": first, "second": self._side(character), "attacker": "first"}
        self.send(seat, "roll.opposed", self.rolls, **sides, visibility=self._open())

    def show_damage(self):
        seat, character = self._roller()
        fields = {"die": 6, "faces": [self.shown.randint(1, 6)], "target": self._character()}
        cause = self.shown.choice([None, self._roll()])
        roll = self.send(
            seat, "roll.damage", self.rolls, character=character, cause=cause, **fields
        )
        if self.shown.random() < 0.7:
            self.send(self.gm, "harm.change", roll=roll)

    def show_blow(self):
        """Secret steps and a blind one's result differ, and must open or close no step."""
        attacker, victim = self.shown.sample(range(len(self.players)), 2)
        striker, target = self.party[attacker], self.party[victim]
        against = {"character": target, "defence": "RESISTANCE_PHYSIQUE"}
        strike = {**self._side(striker), "faces": [self.shown.choice([1, 15, 19])]}
        attack = self.send(self.gm, "roll.test", self.blows, **strike, against=against)
        damage = {"die": 6, "character": striker, "target": target, "cause": attack}

        def reaction(chance):
            side = {"character": target, "skill": chance.choice(["ESQUIVE", "BLOCAGE"])}
            side["faces"] = [chance.choice([1, 20])]
            return {"first": {"roll": attack}, "second": side, "attacker": "first"}

        if self.shown.random() < 0.25:
            self.send(self.gm, "roll.opposed", **reaction(self.hidden), visibility="blind")
        if self.hidden.random() < 0.6:
            self.send(self.gm, "roll.opposed", **reaction(self.hidden), visibility="secret")
        if self.hidden.random() < 0.3:
            self.send(self.gm, "roll.damage", **damage, visibility="secret")
        steps = [
            (victim, "roll.opposed", {**reaction(self.shown), "visibility": self._open()}),
            (victim, "blow.take", {"attack": attack}),
            (attacker, "roll.damage", {**damage, "faces": [self.shown.randint(1, 6)]}),
        ]
        for seat, type, fields in self.shown.choices(steps, k=self.shown.randint(0, 4)):
            self.send(self.players[seat], type, self.blows, **fields)
        if self.shown.random() < 0.2:
            self.send(self.gm, "blow.close", attack=attack)
        if self.shown.random() < 0.2:
            self.send(self.gm, "roll.void", roll=attack, cascade=True)

    def show_typed(self):
        seat, character = self._roller()
        text = self.shown.choice(["2d6+1", "/gr 2d4", "FOR av DC 9", "usure torche", "usure Torch"])
        if seat is not self.gm or "usure" not in text:
            self.send(seat, "roll.text", self.rolls, text=text, character=character, faces=[2, 3])

    def show_wear(self):
        track, faces = self.shown.choice(self.tracks), [self.shown.randint(1, 4)]
        self.send(self._seat(), "roll.wear", self.rolls, track=track, faces=faces)

    def show_harm(self):
        """From a secret roll in one twin, by hand in the other."""
        character, severity = self.shown.choice(self.party), self.shown.choice(SEVERITIES)
        if self.hidden.random() < 0.5:
            roll = self.send(self.gm, "roll.damage", die=8, target=character, visibility="secret")
            self.send(self.gm, "harm.change", roll=roll, severity=severity)
            undo = ("roll.void", {"roll": roll, "cascade": True})
        else:
            by_hand = {"character": character, "severity": severity}
            self.send(self.gm, "harm.change", **by_hand, by=1)
            undo = ("harm.change", {**by_hand, "by": -1})
        if self.shown.random() < 0.4:
            self.send(self.gm, undo[0], **undo[1])

    def show_blind_harm(self):
        roll = self.shown.choice(self.blind_rolls)
        self.send(self.gm, "harm.change", roll=roll, severity=self.shown.choice(SEVERITIES))

    def _roll(self):
        return self.shown.choice(self.rolls[-8:])

    def show_correction(self):
        modifiers = [{"kind": "talent", "label": "Oubli", "value": self.shown.randint(-3, 3)}]
        cascade = {"cascade": self.shown.random() < 0.5}
        type, fields = self.shown.choice(
            [
                ("roll.amend", {"roll": self._roll(), "modifiers": modifiers, **cascade}),
                ("roll.overrule", {"roll": self._roll(), "outcome": "success", **cascade}),
                ("roll.reveal", {"roll": self._roll()}),
                ("roll.void", {"roll": self._roll(), "cascade": self.shown.random() < 0.7}),
                ("roll.void", {"roll": self.shown.choice(self.bait), "cascade": True}),
                ("roll.void", {"roll": self.shown.choice(self.blind_rolls), "cascade": True}),
            ]
        )
        self.send(self.gm, type, **fields, **self._note())

    def show_reveal(self):
        """Of a roll that is the same in both twins, less what a reveal keeps back."""
        visibility = self.shown.choice(["private", "blind", "secret"])
        kept_back = {"dc": self._far(), "hide_dc": True, **self._note()}
        side = self._side(self._character())
        roll = self.send(self.gm, "roll.test", **side, visibility=visibility, **kept_back)
        self.send(self.gm, "roll.amend", roll=roll, dc=self._far(), **self._note())
        self.send(self.gm, "roll.reveal", roll=roll, **self._note())

    def show_request(self):
        asked = self.shown.sample(self.party, self.shown.randint(1, len(self.party)))
        visibility = self.shown.choice(["public", "private", "blind"])
        fields = {"characters": asked, "skill": "OBS", "dc": self._far(), "hide_dc": True}
        request = self.send(self.gm, "request.open", self.requests, visibility=visibility, **fields)
        for _ in range(self.shown.randint(0, 3)):
            seat, character = self._roller()
            faces = None if visibility == "blind" else [self.shown.randint(1, 20)]
            self.send(seat, "roll.test", request=request, character=character, faces=faces)
        if self.shown.random() < 0.6:
            self.send(self.gm, "request.cancel", request=self.shown.choice(self.requests))
        if self.shown.random() < 0.4:
            self.send(self.gm, "request.amend", request=self.requests[-1], label="Le guet")

    def show_sheet(self):
        seat, character = self._roller()
        weapon = {"name": "Épée", "skill": "CAC", "die": 8, "track": self.shown.choice(self.tracks)}
        fields = self.shown.choice(
            [
                {"name": self.shown.choice(["Ysolde", "Spectre", "Maël"])},
                {"skills": {"DEX": self.shown.randint(-4, 4)}},
                {"conditions": [{"label": "jambe", "value": -2}]},
                {"counters": [{"name": "Or", "value": 3}]},
                {"weapons": [weapon]},
                {"owner": self.shown.choice(self.players).id},
            ]
        )
        if "owner" not in fields or character in self.party:
            self.send(seat, "character.edit", character=character, **fields)
        self.send(seat, "counter.change", character=character, name="or", by=1)
        self.send(seat, "corruption.change", character=character, by=self.shown.randint(-2, 9))

    def show_npc(self):
        npc, hidden = self.shown.choice(self.npcs), self.shown.random() < 0.4
        self.send(self.gm, "character.edit", character=npc, hidden=hidden)
        if self.shown.random() < 0.3:
            self.send(self.gm, "character.add", self.npcs, name="Garde", hidden=False)

    def show_track(self):
        seat, character = self._roller()
        die, visibility = self.shown.choice(DICE), self._open()
        fields = {"name": "Lame", "die": die, "character": character, "visibility": visibility}
        self.send(seat, "track.add", self.tracks, **fields)
        track = self.shown.choice(self.tracks)
        fields = self.shown.choice(
            [
                {"track": track, "die": die},
                {"track": track, "character": character},
                {"track": track, "visibility": self.shown.choice(["public", "private", "secret"])},
                {"track": self.blind_tracks[0], "die": self.hidden.choice(DICE)},
            ]
        )
        self.send(self._seat(), "track.edit", **fields)

    def show_table(self):
        settings = {"physical_resistance_base": self.shown.choice([5, 10])}
        heal = {"type": "harm.change", "character": self.party[0], "severity": "fatigue", "by": -9}
        type, fields = self.shown.choice(
            [
                ("session.start", {}),
                ("session.start", {"name": "Le gué"}),
                ("session.end", {}),
                ("campaign.configure", {"settings": settings}),
                ("campaign.edit", {"name": "Les Braises"}),
                ("batch", {"commands": [heal, heal]}),
            ]
        )
        self.send(self.gm, type, **fields)

    def show_fight(self):
        fight, luck = self.gm_state()["campaign"]["fight"], self.shown.random()
        if fight is None:
            lurkers = self.hidden.sample(self.secret_npcs, 1)[: self.hidden.randint(0, 1)]
            self.send(self.gm, "fight.start", characters=[*lurkers, *self.party, self.npcs[0]])
        elif luck < 0.15:
            self.send(self.gm, "fight.end")
            return
        elif luck < 0.5:
            self.send(self.gm, "fight.edit", order=fight["order"])
            return
        else:
            self.send(self.gm, "fight.next")
        self._pass_lurkers()

    def show_probe(self):
        """A player names a thing that is hidden in one twin, and does not exist in the other."""
        seat, own = self.players[0], self.party[0]
        npc, track, roll = (
            self.hidden.choice([self.hidden.choice(ids), str(uuid.uuid4())])
            for ids in (self.secret_npcs, self.secret_tracks, self.secret_rolls)
        )
        test = {"character": own, "skill": "FOR"}
        weapon = {"name": "Épée", "skill": "CAC", "die": 8, "track": track}
        for type, fields in self.shown.sample(
            [
                ("roll.test", {"character": npc, "skill": "FOR"}),
                ("roll.test", {**test, "against": {"character": npc, "defence": "PERCEPTION"}}),
                ("roll.test", {"character": own, "request": roll}),
                ("roll.opposed", {"first": {"roll": roll}, "second": test}),
                ("roll.damage", {"die": 6, "target": npc}),
                ("roll.damage", {"die": 6, "cause": roll}),
                ("roll.wear", {"track": track}),
                ("roll.void", {"roll": roll}),
                ("blow.take", {"attack": roll}),
                ("character.edit", {"character": npc, "name": "X"}),
                ("character.edit", {"character": own, "weapons": [weapon]}),
                ("corruption.change", {"character": npc, "by": 1}),
                ("track.add", {"name": "X", "die": 6, "character": npc}),
                ("track.edit", {"track": track, "die": 6}),
            ],
            3,
        ):
            self.send(seat, type, **fields)

    # Moves that only this twin makes.

    def hide_npc(self):
        skills = {"REF": self.hidden.randint(-4, 4)}
        self.send(self.gm, "character.add", self.secret_npcs, name="Spectre", skills=skills)

    def hide_npc_life(self):
        npc = self.hidden.choice(self.secret_npcs)
        self.send(self.gm, "harm.change", character=npc, severity="severe", by=1)
        self.send(self.gm, "character.edit", character=npc, name="Ysolde")
        self.send(self.gm, "track.add", self.secret_tracks, name="Lame", die=8, character=npc)

    def hide_sheet_edit(self):
        npc = self.hidden.choice(self.npcs)
        self.send(
            self.gm, "character.edit", character=npc, skills={"HUM": self.hidden.randint(0, 4)}
        )
        self.send(self.gm, "corruption.change", character=npc, by=5)

    def hide_roll(self):
        anyone = self.hidden.choice(self.party + self.npcs + self.secret_npcs)
        test = {"character": anyone, "skill": "OBS"}
        type, fields = self.hidden.choice(
            [
                ("roll.test", test),
                (
                    "roll.opposed",
                    {"first": {"roll": self.hidden.choice(self.bait)}, "second": test},
                ),
                ("roll.damage", {"die": 6, "target": anyone}),
                ("roll.text", {"text": "3d6 # ruse"}),
                ("roll.wear", {"track": self.hidden.choice(self.secret_tracks)}),
            ]
        )
        self.send(self.gm, type, self.secret_rolls, **fields, visibility="secret", **self._note())

    def hide_blow(self):
        against = {"character": self.party[0], "defence": "RESISTANCE_PHYSIQUE"}
        strike = {"character": self.hidden.choice(self.secret_npcs), "skill": "CAC"}
        for _ in range(self.hidden.choice([1, 1, 20])):
            self.send(self.gm, "roll.test", self.secret_rolls, **strike, against=against)

    def hide_correction(self):
        roll = self.hidden.choice(self.secret_rolls + self.blind_rolls)
        self.send(self.gm, "roll.amend", roll=roll, dc=self.hidden.randint(1, 30))
        self.send(self.gm, "roll.overrule", roll=roll, outcome="failure")
        self.send(self.gm, "roll.void", roll=self.hidden.choice(self.secret_rolls), cascade=True)

    def hide_turn(self):
        state = self.gm_state()
        fight = state["campaign"]["fight"]
        # Ending the turn of one who will be shown again is a difference that the table may see.
        if fight and not state["characters"][fight["turn"]]["hidden"]:
            order = fight["order"]
            if order[(order.index(fight["turn"]) + 1) % len(order)] in self.secret_npcs:
                self.send(self.gm, "fight.next")
