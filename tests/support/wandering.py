"""An evening of commands drawn at random, with server dice, watched by each seat's own witness.

It mixes in one command what a tidy evening keeps apart: renames, hiding, handovers and archiving.
"""

import json
import random

from arkadia_client.asking import asked_by
from arkadia_client.chain import ChainChecker
from arkadia_client.protocol.roll_commands import NewRoll, RollText
from arkadia_client.witness import Witness
from arkadia_server.api.commands import command_adapter
from arkadia_server.campaign.decision import Decision
from arkadia_server.views.preview import preview
from tests.support.tabletop import Tabletop

VISIBILITIES = "public", "private", "blind", "secret"
TEXTS = "4d6kh3-2d4kl1+1 # 9D9", "/br d20 av", "/gr FOR dis DC 9", "/br dégâts d8 av", "/sr d6"


class Device:
    """What a `Table` does with its witness, less the network. `lie` edits each entry on its way."""

    def __init__(self, chair):
        self.chair, self.role = chair, chair.tabletop.state.seats[chair.id].role
        self.witness, self.chain = Witness(None, on_alarm=lambda alarm: None), ChainChecker()
        self.entries = []
        self.sent = {}  # by roll: what a page's witness needs to judge it too
        self._read = 0
        self.catch_up()
        self.witness.hold(chair.state)

    @property
    def alarms(self):
        return [alarm.kind for alarm in self.witness.alarms]

    def catch_up(self, lie=None):
        records = self.chair.tabletop.records
        seen = (record.entry_for(self.chair.viewpoint) for record in records[self._read :])
        is_behind = False
        for entry in map(json.loads, filter(None, seen)):
            if lie:
                lie(entry)
            if not self.chain.admits(entry, self.role):
                self.witness.alarm("link", entry["id"])
            self.witness.observe(entry)
            self.entries.append(entry)
            is_behind |= entry["type"] in ("character.revealed", "character.edited")
        self._read = len(records)
        if is_behind:  # a character brings its tracks and requests, with no entry
            self.witness.hold(self.chair.state)
        self.witness.follow(self.chair.state["seats"][self.chair.id])

    def pledge(self, type, /, **fields):
        command = command_adapter().validate_python({"type": type, **fields})
        asked = isinstance(command, NewRoll) and asked_by(command, self.role)
        seat = self.chair.state["seats"][self.chair.id]
        return asked and self.witness.pledge(seat["commitment"], asked)

    def send(self, type, /, *, done=None, lie=None, **fields):
        """The first entry, or None if refused. `done` is another command, run in its place."""
        self.catch_up()
        table, pledge = self.chair.tabletop, self.pledge(type, **fields)
        before = Decision(table.state, table.state.seats[self.chair.id], table.environment, {})
        command = {"type": type, **fields}
        run = (done or command) | (pledge.fields if pledge else {})
        if "entry" not in (answer := self.chair.answer(run.pop("type"), **run)):
            return None
        self.witness.commands.sent()
        self.catch_up(lie)
        entry = self.entries[-len(answer["entries"])]
        self.witness.commands.answered(entry["id"])
        if pledge:
            self.witness.settle(entry, pledge)
            typed = {key: fields[key] for key in fields.keys() & {"text", "character"}}
            read = preview(before, RollText(**typed)) if type == "roll.text" else None
            self.sent[entry["id"]] = {"command": command, "preview": read, **pledge.fields}
        return entry


class Wandering:
    def __init__(self, seed):
        self.table = table = Tabletop(seed)
        self.devices = [Device(chair) for chair in (table.gm, table.ana, table.bob, table.tv)]
        self._random = random.Random(seed)
        self._made = {"character": [], "track": [], "roll": [], "request": [], "note": []}
        for chair in table.gm, table.ana, table.bob:
            self._made["character"].append(chair.add("character.add", name="Ysolde", hidden=False))
        self._made["track"].append(table.gm.add("track.add", name="Rations", die=12))
        table.gm.send("seat.edit", seat=table.ana.id, physical_dice=True)

    def play(self, moves):
        gm, ana, bob, _ = self.devices
        for _ in range(moves):
            type, fields = self._random.choice(self._rolls() + self._edits() + self._notes())
            entry = self._random.choice([gm, gm, ana, bob]).send(type, **fields)
            entry = entry or gm.send(type, **fields)
            if entry and entry["type"].endswith((".added", ".made", ".opened")):
                self._made[entry["type"].partition(".")[0]].append(entry["id"])
        for device in self.devices:
            device.catch_up()
        return self

    def _one(self, kind):
        return self._random.choice(self._made[kind][-5:] or ["none"])

    def _some(self, odds=0.4, **fields):
        return {key: value for key, value in fields.items() if self._random.random() < odds}

    def _throw(self):
        faces = [self._random.randint(3, 4)]
        return self._some(0.25, advantages=1, disadvantages=1, faces=faces)

    def _side(self):
        new = {"character": self._one("character"), "skill": "FOR", **self._throw()}
        return self._random.choice([new, new, {"roll": self._one("roll")}])

    def _rolls(self):
        pick, some, one = self._random.choice, self._some, self._one
        seen, who = some(0.6, visibility=pick(VISIBILITIES)), {"character": one("character")}
        against = {"character": one("character"), "defence": "PERCEPTION"}
        test = who | seen | some(0.3, against=against, hide_dc=True, note="n", purpose="danger")
        sides = {"first": self._side(), "second": self._side(), **some(attacker="second")}
        bonus = [{"kind": "talent", "value": self._random.randint(-2, 2)}]
        amended = some(dc=pick([5, 15]), side="second") | some(0.15, skill="DEX", faces=[2])
        roll = {"roll": one("roll"), **some(note="n")}
        return [
            ("roll.test", {"skill": "FOR", **test, **self._throw()}),
            ("roll.test", {"request": one("request"), **who}),
            ("roll.opposed", sides | seen),
            ("roll.damage", {"die": 6, **seen, **some(target=one("character"), cause=one("roll"))}),
            ("roll.text", {"text": pick([*TEXTS, "usure Rations av"]), **who}),
            *[("roll.wear", {"track": one("track"), **self._throw()})] * 2,
            *[("roll.reveal", roll), ("roll.amend", roll | amended | some(modifiers=bonus))] * 2,
            ("roll.overrule", roll | {"outcome": pick(["success", "first", "severe"])}),
            ("roll.void", {"roll": pick(self._made["roll"] or ["none"]), "cascade": True}),
            ("harm.change", {"roll": one("roll")}),
            ("request.open", {"characters": [one("character")], "skill": "OBS", **seen}),
        ]

    def _notes(self):
        pick, one, table = self._random.choice, self._one, self.table
        readers = pick([{}, {"public": True}, {"to": [table.ana.id, table.bob.id][pick([0, 1]) :]}])
        about = pick([None, one("roll"), one("note"), table.records[-1].id])
        return [
            ("note.add", {"text": "Il ment.", "about": about, **readers}),
            (pick(["note.reveal", "note.void"]), {"entry": one("note")}),
        ]

    def _edits(self):
        pick, some, one, table = self._random.choice, self._some, self._one, self.table
        name, often = f"Nom {self._random.randrange(99)}", pick([True, False, False])
        owner = pick([None, None, table.ana.id, table.bob.id])
        sheet = some(0.5, name=name, owner=owner, hidden=often, skills={"OBS": pick(range(4))})
        track = some(0.5, name=name, visibility=pick(["public", *VISIBILITIES]))
        track |= some(0.3, character=pick([None, one("character")]))
        shelved = some(0.15, archived=often)
        order = self._random.sample(self._made["character"], 3)
        return [
            *[("character.edit", {"character": one("character"), **sheet, **shelved})] * 2,
            *[("track.edit", {"track": one("track"), **track, **shelved, **some(0.1, die=8)})] * 2,
            pick([("character.add", {"name": name}), ("track.add", {"name": name, "die": 8})]),
            ("harm.change", {"character": one("character"), "severity": "fatigue", "by": -1}),
            ("request.cancel", {"request": pick(self._made["request"] or ["none"])}),
            pick([("fight.start", {"characters": order}), ("fight.next", {}), ("fight.end", {})]),
            pick([("session.start", {}), ("session.end", {})]),
            pick(
                [
                    ("seat.edit", {"seat": table.bob.id, "physical_dice": often}),
                    ("campaign.configure", {"settings": {"naturals_decide": often}}),
                ]
            ),
        ]
