"""Campaigns played by the real deciders and written straight to the store, which is quicker."""

import itertools
import secrets
from typing import NamedTuple

from arkadia_server.store.index.building import BACKLOG
from tests.support.phones import SHEET
from tests.support.tabletop import Tabletop

PLAYERS = 4
EVENTS_A_SESSION = 400
EVENTS_AN_APPEND = 500


class Place(NamedTuple):
    """A seat, whose id is also its token."""

    campaign: str
    token: str
    character: str | None


class Campaign(Tabletop):
    """A GM, four players with a character each, and displays."""

    def __init__(self, displays=1):
        self._dice_seed = secrets.token_bytes(32)  # it names the campaign's mark too
        super().__init__(secrets.token_hex(), self._dice_seed)
        self.id = self.state.campaign.id
        more = [self.add_seat(name) for name in ("Cléo", "Dan")]
        self.heroes = {
            player: player.add("character.add", name=name, **SHEET)
            for player, name in zip(
                [self.ana, self.bob, *more], ["Ysolde", "Brann", "Thalia", "Orsin"], strict=True
            )
        }
        for number in range(1, displays):
            self.add_seat(f"Display {number}", "display")
        self._stored = None

    @property
    def places(self):
        """The GM's comes first, then a player's."""
        heroes = {player.id: hero for player, hero in self.heroes.items()}
        return [Place(self.id, seat, heroes.get(seat)) for seat in self.state.seats]

    async def save(self, store, moves=(), events=0):
        """Make moves until the log has that many events, and store what is new."""
        if self._stored is None:
            await store.create(self.id, self._dice_seed, self.records, self.tokens)
            self._forget()
        while self.head.position < events:
            while self.head.position < events and len(self.records) < EVENTS_AN_APPEND:
                next(moves)
            assert await store.append(self.id, self._stored, self.records)
            self._forget()
        return self

    async def age(self, store, events):
        """Play evenings up to that many events, and index them as a server would have."""
        await self.save(store, self.evenings(), events)
        await store.indexer.reach(self.id, self.head.position)
        return self

    def _forget(self):
        self._stored, self.records, self.steps = self.head, [], []

    def tests(self):
        """Moves that are all public tests."""
        for player, hero in itertools.cycle(self.heroes.items()):
            yield player.send("roll.test", character=hero, skill="FOR")

    def evenings(self):
        """Moves of every common kind. A move that cites a roll also makes it."""
        gm = self.gm
        foe = gm.add("character.add", name="Goule", hidden=False)
        torch = gm.add("track.add", name="Torche", die=12)
        while True:
            yield gm.send("session.start")
            end = self.head.position + EVENTS_A_SESSION
            while self.head.position < end:
                for player, hero in self.heroes.items():
                    yield from self._scene(player, hero, foe, torch)
            yield gm.send("session.end")

    def _scene(self, player, hero, foe, torch):
        gm = self.gm
        for skill, label in ("FOR", "Porte"), ("OBS", "Guet"), ("REF", None), ("CAC", "Sabre"):
            yield player.send("roll.test", character=hero, skill=skill, label=label)
        yield player.send("roll.test", character=hero, skill="VOL", visibility="private")
        request = gm.add("request.open", characters=[hero], skill="OBS", visibility="blind")
        yield gm.send("roll.reveal", roll=player.add("roll.test", character=hero, request=request))
        yield gm.send("roll.test", visibility="secret", note="Embuscade")
        sides = {"character": hero, "skill": "FOR"}, {"character": foe, "skill": "FOR"}
        yield gm.send("roll.opposed", first=sides[0], second=sides[1])
        yield gm.send("harm.change", roll=gm.add("roll.damage", die=8, character=foe, target=hero))
        yield gm.send("roll.void", roll=player.add("roll.text", text="2d6+1"))
        if player.roll("wear", track=torch)["die_after"] == 0:
            yield gm.send("track.edit", track=torch, die=12)


async def save_staggered(store, campaigns):
    """At evenly spread ages, so that however few rolls follow, about as many fall due for indexing.

    New campaigns would leave a short run with nothing to index.
    """
    for number, campaign in enumerate(campaigns):
        await campaign.save(store, campaign.tests(), number * BACKLOG // len(campaigns))
