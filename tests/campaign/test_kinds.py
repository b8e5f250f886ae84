"""No kind of roll, and no command, can be left out of the server in silence."""

import pkgutil
from typing import get_args

from arkadia_client.protocol.commands import Command
from arkadia_client.protocol.rolls import RollKind
from arkadia_server.campaign import kinds
from arkadia_server.campaign.decide import DECIDERS
from arkadia_server.campaign.kinds.registry import KINDS


def test_the_registry_has_every_kind_of_the_protocol_and_every_module():
    registered = {kind.__struct_config__.tag for kind in KINDS}
    modules = {module.name for module in pkgutil.iter_modules(kinds.__path__)}
    assert registered == set(get_args(RollKind)) == modules - {"interface", "registry"}


def test_no_kind_leaves_a_required_method_undefined():
    for kind in KINDS:
        assert {"view", "deciders"} <= vars(kind).keys()


def test_every_command_of_the_protocol_has_its_decider():
    assert {model.model_fields["type"].default for model in get_args(Command)} == set(DECIDERS)
