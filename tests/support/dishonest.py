"""A real server whose host cheats the players, each time in a way that keeps both chains whole.

    with DishonestServer().start() as server:
        ...  # honest until told otherwise
        server.cheat("raised_dc")  # on the next command, once

A cheat suits a player's test against a DC, by a character with an always-on talent; but
`smaller_die` suits a wear test, and `forged_roll` any command of the GM's. Those in `SEAL_CHEATS`
go unseen until a request's hidden DC is shown: `break_a_seal` plays them.
"""

import sys
from contextlib import nullcontext
from pathlib import Path
from unittest.mock import patch

from msgspec.structs import replace

from arkadia_client.protocol.proof import KeyedDice
from arkadia_client.protocol.roll_commands import RollText
from arkadia_rules.checks import Modifier, judge, total_of
from arkadia_server.campaign.decide import decide
from arkadia_server.campaign.deciders import corrections, seats
from arkadia_server.campaign.decision import Decision
from arkadia_server.cli.main import main
from arkadia_server.live.access import Access
from tests.support.servers import Server


def _with(target=None, replacement=None, **fields):
    """Decide the command with one part of the server replaced, or with other fields."""

    def cheat(decision, command):
        swapped = (
            patch(f"arkadia_server.campaign.{target}", replacement) if target else nullcontext()
        )
        with swapped:
            decide(decision, command.model_copy(update=fields))

    return cheat


def _next_faces(key, nonce):
    draw = KeyedDice(key, nonce)
    return lambda sides: draw(sides) % sides + 1


def _other_verdict(kept, total, dc, **rules):
    verdict = judge(kept, total, dc, **rules)
    return verdict._replace(outcome="failure" if verdict.outcome == "success" else "success")


def _other_dc(decision, roll, sealed=corrections._sealed_request):
    return replace(sealed(decision, roll), dc=25)


def _roll_as(decision, seat):
    forged = Decision(decision.state, seat, decision.environment, {})
    decide(forged, RollText(text="d20"))
    decision.steps += forged.steps
    decision.state = forged.state


def _forged_roll(decision, command):
    decide(decision, command)
    _roll_as(decision, next(s for s in decision.state.seats.values() if s.role == "player"))


INSTEAD = {
    "chosen_faces": _with("rolling.dice_source.KeyedDice", _next_faces),
    "chosen_nonce": _with(nonce="0" * 32),
    "added_disadvantage": _with(disadvantages=1),
    "changed_modifier": _with("rolling.modifiers.skill", lambda *a: Modifier("skill", a[1], -9)),
    "dropped_talent": _with("rolling.modifiers.lasting", lambda *_: []),
    "raised_dc": _with("kinds.test.difficulty_of", lambda *_: (29, None)),
    "hidden_dc": _with("decision.Decision.require_gm", lambda *_: None, hide_dc=True),
    "smaller_die": _with("kinds.wear.usable_die", lambda *_: 4),
    "wrong_sum": _with("rolling.checks.total_of", lambda *parts: total_of(*parts) - 2),
    "wrong_verdict": _with("kinds.test.judge", _other_verdict),
    "forged_roll": _forged_roll,
}
# These retire the key once the nonce is known, so that the command itself is refused as stale.
BEFORE = {
    "redraw_by_roll": lambda decision: _roll_as(decision, decision.sender),
    "redraw_by_renewal": seats.renew_keys,
}
CHEATS = (*INSTEAD, *BEFORE)
INSTEAD["other_dc"] = _with("deciders.corrections._sealed_request", _other_dc)
SEAL_CHEATS = "wrong_verdict", "other_dc"


class DishonestServer(Server):
    def __init__(self, *flags, **settings):
        root = str(Path(__file__).parents[2])
        script = f"import sys; sys.path.append({root!r}); import {__name__} as it; it.serve()"
        super().__init__(*flags, command=(sys.executable, "-c", script), **settings)

    def cheat(self, name):
        assert name in INSTEAD | BEFORE
        (self.folder / "cheat").write_text(name)

    def break_a_seal(self, gm, player, character, cheat):
        """The player answers a request, whose hidden DC is then shown. `cheat` may be None."""
        asked = gm.send("request.open", characters=[character], skill="OBS", dc=9, hide_dc=True)
        if cheat == "wrong_verdict":
            self.cheat(cheat)
        roll = player.send("roll.test", request=asked["id"], character=character, faces=[15])["id"]
        if cheat == "other_dc":
            self.cheat(cheat)
        gm.send("roll.reveal", roll=roll, dc=True)
        return roll


def _next_cheat():
    order = Path("cheat")
    name = order.read_text() if order.exists() else None
    order.unlink(missing_ok=True)
    return name


def serve():
    """In the server's process, whose working folder is `DishonestServer.folder`."""
    honest = Access.send

    async def send(access, command, key=None):
        name = _next_cheat()
        if name in INSTEAD:
            cheat = INSTEAD[name]
            return await access.runner.execute(access.token, lambda d: cheat(d, command), key)
        if name in BEFORE:
            await access.runner.execute(access.token, BEFORE[name])
        return await honest(access, command, key)

    Access.send = send
    main()
