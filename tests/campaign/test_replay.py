"""For every role, the changes add up to the state, and so does a replay of the stored bytes."""

import json
from functools import reduce

import pytest
from pydantic import TypeAdapter

from arkadia_client.protocol.entries import Entry
from arkadia_client.protocol.state import StateView
from arkadia_server.campaign.decoding import UnknownEvent, decode_event
from arkadia_server.campaign.evolve import evolve
from arkadia_server.campaign.state import State
from arkadia_server.records import GM, TABLE, Head
from arkadia_server.views.changes import Difference
from arkadia_server.views.entries import entry_view
from arkadia_server.views.state import state_view
from tests.support.sockets import applied
from tests.support.tabletop import Tabletop
from tests.support.twins import Twin


@pytest.fixture(scope="module", params=range(4))
def table(request):
    table = Tabletop(request.param)
    Twin(table.gm, [table.ana, table.bob], lambda: table.gm.state, request.param, "").play(100)
    return table


def chairs(table):
    return table.gm, table.ana, table.bob, table.tv


def test_the_changes_that_a_seat_is_sent_add_up_to_its_state(table):
    for chair in chairs(table):
        state = state_view(State(), chair.viewpoint)
        for entry, changes, after in chair.updates():
            if entry is not None:
                state = applied(state, changes)
            assert state == state_view(after, chair.viewpoint)


def test_replay_gives_the_live_state_in_the_same_order(table):
    replayed = reduce(evolve, (decode_event(record.event) for record in table.records), State())
    assert replayed == table.state
    for chair in chairs(table):
        assert json.dumps(state_view(replayed, chair.viewpoint)) == json.dumps(chair.state)


def test_a_seat_that_is_sent_the_tables_bytes_loses_nothing_by_it(table):
    gm_head = Head().hash
    for step, record in zip(table.steps, table.records, strict=True):
        difference = Difference(step.before, step.after)
        for viewpoint in (GM, table.ana.id, table.bob.id):
            stored = json.loads(record.entry_for(viewpoint) or "{}")
            stored.pop("hash", None)
            assert stored == (entry_view(step, viewpoint, gm_head) or {})
            if viewpoint not in (GM, *difference.owners):
                assert difference.changes(viewpoint) == difference.changes(TABLE)
        if difference.is_same_for_all:
            assert difference.changes(GM) == difference.changes(TABLE)
        gm_head = record.hash


def test_what_is_sent_fits_the_published_types(table):
    entries, states = TypeAdapter(list[Entry]), TypeAdapter(StateView)
    for chair in chairs(table):
        assert entries.validate_python(chair.feed, strict=True) == chair.feed
        assert states.validate_python(chair.state, strict=True) == chair.state


@pytest.mark.parametrize(
    ("old", "new"),
    [(b'"campaign.created"', b'"campaign.teleported"'), (b'"format":1', b'"format":2')],
)
def test_an_event_from_a_later_release_is_not_guessed_at(old, new):
    stored = Tabletop().records[0].event
    assert old in stored
    with pytest.raises(UnknownEvent):
        decode_event(stored.replace(old, new))
