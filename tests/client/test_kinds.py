"""A kind of roll that is missing from any part of the client's registry fails here."""

import pkgutil
from importlib import import_module
from typing import get_args

from arkadia_client.protocol import kinds, roll_commands
from arkadia_client.protocol.kinds.inputs import NewRoll
from arkadia_client.protocol.kinds.kind import Kind
from arkadia_client.protocol.rolls import KINDS, OpenRoll, RollCommand, RollKind
from tests.support.wandering import Wandering

for module in pkgutil.iter_modules(kinds.__path__):
    import_module(f"{kinds.__name__}.{module.name}")


def test_every_kind_is_registered_under_the_name_in_its_view():
    views = {get_args(kind.__orig_bases__[0])[0]: kind for kind in Kind.__subclasses__()}
    assert set(views) == set(get_args(OpenRoll))
    named = {get_args(view.__annotations__["kind"])[0]: kind for view, kind in views.items()}
    assert named == {name: type(kind) for name, kind in KINDS.items()}
    assert set(named) == set(get_args(RollKind))
    assert all(kind.name.en and kind.name.fr for kind in KINDS.values())


def test_every_command_is_accepted_and_can_be_imported_where_the_docs_say():
    assert set(NewRoll.__subclasses__()) == set(get_args(RollCommand))
    for command in get_args(RollCommand):
        assert getattr(roll_commands, command.__name__) is command


def test_the_play_that_devices_check_has_every_kind_verified():
    devices = [device for seed in range(4) for device in Wandering(seed).play(150).devices]
    ticked = (entry for d in devices for entry in d.entries if d.witness.ticks(entry))
    assert {entry["roll"]["kind"] for entry in ticked} == set(KINDS)
