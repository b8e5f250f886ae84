"""The table sees the same fight with hidden combatants as without them, whatever the GM does."""

import random

import pytest

from arkadia_server.campaign.state import Fight, Turn
from arkadia_server.campaign.turns import forward
from tests.support.tabletop import Tabletop

SEEN, HIDDEN = "ABCDE", "xyz"
SEEDS = 20


class Skirmish:
    """A fight among characters named by a letter. Their initiative is equal."""

    def __init__(self, order, cast=SEEN + HIDDEN):
        self.table = Tabletop()
        self.gm = self.table.gm
        self.ids = {
            name: self.gm.add("character.add", name=name, hidden=name in HIDDEN) for name in cast
        }
        self.names = {id: name for name, id in self.ids.items()}
        self.gm.send("fight.start", characters=self._ids(order))

    def _ids(self, names):
        return [self.ids[name] for name in names if name in self.ids]

    def _names(self, ids):
        return "".join(self.names[id] for id in ids)

    def view(self, seat):
        fight = seat.state["campaign"]["fight"]
        order, waiting = self._names(fight["order"]), self._names(fight["waiting"])
        return order, self.names[fight["turn"]], fight["round"], waiting

    def shown(self):
        entries = [each["type"] for each in self.table.tv.feed if each["type"].startswith("fight")]
        return self.view(self.table.tv), entries

    def next(self, back=False):
        self.gm.send("fight.next", back=back)

    def share(self, names):
        if characters := self._ids(names):
            self.gm.send("fight.share", characters=characters)

    def reorder(self, order):
        self.gm.send("fight.edit", order=self._ids(order))

    def edit(self, name, **fields):
        self.gm.send("character.edit", character=self.ids[name], **fields)


def some_order(chance):
    order = chance.sample(SEEN, chance.randint(3, 5)) + chance.sample(HIDDEN, chance.randint(1, 3))
    return chance.sample(order, len(order))


def play(seed, moves):
    """A move that the table sees nothing of is left out of the plain fight."""
    chance = random.Random(seed)
    order = some_order(chance)
    haunted, plain = Skirmish(order), Skirmish(order, SEEN)
    fallen = set()
    for _ in range(60):
        before, move = haunted.shown(), chance.choice(moves)
        order, turn, round, waiting = haunted.view(haunted.gm)
        if move == "reorder":
            order = some_order(chance)
            if turn in HIDDEN and turn not in order and chance.random() < 0.5:
                order.append(turn)
            haunted.reorder(order)
            plain.reorder(order)
            # Taking the hidden actor out, and nothing else, ends its turn as Next does.
            if turn not in order and turn in HIDDEN and before == plain.shown() != haunted.shown():
                plain.next()
        elif move == "fall":
            name = chance.choice(sorted(fallen) if len(fallen) == 2 else [before[0][1], *SEEN])
            fallen ^= {name}
            for fight in (haunted, plain):
                fight.edit(name, defeated=name in fallen)
        elif move == "back":
            if before[0][2] > 1 and round > 1:
                haunted.next(back=True)
            if haunted.shown() != before:
                plain.next(back=True)
        elif move == "share":
            allies = [name for name in waiting[-2:] if turn in SEEN or name in HIDDEN]
            for fight in (haunted, plain):
                fight.share(allies)
        else:
            haunted.next()
            if haunted.shown() != before:
                plain.next()
        assert haunted.shown() == plain.shown()


@pytest.mark.parametrize(
    "moves", ["next next reorder fall back", "next next share", "next next reorder fall back share"]
)
def test_the_table_sees_the_fight_that_it_would_without_them(moves):
    for seed in range(SEEDS):
        play(seed, moves.split())


def test_whoever_falls_before_a_hidden_turn_ends_is_no_longer_awaited():
    fight = Skirmish("xAB")
    fight.edit("A", defeated=True)
    assert (fight.view(fight.table.tv), fight.view(fight.gm)[1]) == (("AB", "B", 1, ""), "x")


def test_a_newcomer_acts_in_the_round_that_the_table_sees_and_an_ally_does_not():
    fight = Skirmish("xAB")
    fight.next()
    fight.share("B")
    fight.next()
    assert fight.view(fight.gm)[1:3] == ("x", 2)
    fight.reorder("xABC")
    fight.next()
    assert fight.view(fight.table.tv) == ("ABC", "C", 1, "")
    fight.next()
    assert fight.view(fight.gm)[1:3] == ("A", 2)


def test_one_revealed_after_its_turn_is_not_awaited_whoever_acts():
    fights = Skirmish("xyAB"), Skirmish("xAB")
    for fight in fights:
        fight.next()
        fight.edit("x", hidden=False)
        assert fight.view(fight.table.tv) == ("xAB", "A", 1, "B")


@pytest.mark.parametrize("leaves", ["defeated", "hidden", "archived"])
def test_a_shared_turn_stays_spent_when_its_leader_leaves(leaves):
    haunted, plain = Skirmish("AxBC"), Skirmish("ABC")
    for fight in (haunted, plain):
        fight.share("B")
    haunted.next()
    for fight in (haunted, plain):
        fight.edit("A", **{leaves: True})
        assert fight.view(fight.table.tv)[1:] == ("C", 1, "")
    haunted.next()
    assert haunted.shown() == plain.shown()


@pytest.mark.parametrize("seed", range(SEEDS))
def test_everyone_takes_one_turn_a_round_through_reveals_and_reinforcements(seed):
    chance = random.Random(seed)
    fight = Skirmish(chance.sample("ABxyz", 5))
    turns, joined = [fight.view(fight.gm)[1:3]], dict.fromkeys("ABxyz", 1)
    while turns[-1][1] < 6:
        order, _, round, _ = fight.view(fight.gm)
        luck = chance.random()
        if luck < 0.2:
            order = {*order, chance.choice(SEEN)}
            fight.reorder(chance.sample(sorted(order), len(order)))
            joined = dict.fromkeys(order, round + 1) | joined
        elif luck < 0.27:
            fight.edit(chance.choice(HIDDEN), hidden=False)
        else:
            fight.next()
            turns.append(fight.view(fight.gm)[1:3])
    assert len(turns) == len({*turns})
    assert {(name, n) for name in joined for n in range(joined[name], 5)} <= {*turns}


def test_a_fight_of_format_1_skips_nobody_who_came_in_during_a_hidden_turn():
    fight = Skirmish("xCAB")
    state, (x, a) = fight.table.state, fight._ids("xA")
    stored = Fight(state.campaign.fight.order, Turn(x, 1), shown=Turn(a, 1))
    names = ""
    for _ in range(4):
        stored = forward(state, stored)
        names += fight.names[stored.turn.character]
    assert names == "ACBx"


def test_no_hidden_combatant_loses_a_turn_to_what_the_table_was_told():
    fight = Skirmish("ABxy")
    fight.next()
    fight.next()
    fight.edit("B", defeated=True)  # the table is now in round 2
    fight.reorder("ABxCy")
    turns = []
    for _ in range(4):
        fight.next()
        turns.append(fight.view(fight.gm)[1:3])
    assert turns == [("y", 1), ("A", 2), ("x", 2), ("C", 2)]


def test_one_that_the_table_sees_cannot_share_a_hidden_turn():
    fight = Skirmish("xyAB")
    problem = fight.gm.refused("fight.share", characters=[fight.ids["B"]])
    assert (problem["code"], problem["field"]) == ("invalid", "characters")
    fight.share("y")
    fight.next()
    assert fight.view(fight.gm)[1] == "A"
