"""The one checker: it holds the clients' histories against the stored log, after any fault."""

import json
import re
from collections import Counter
from functools import reduce

from arkadia_server.campaign.decoding import decode_event
from arkadia_server.campaign.evolve import evolve
from arkadia_server.campaign.state import State
from arkadia_server.records import GM
from arkadia_server.views.state import state_view
from tests.support.players import NOTE

COMMAND = re.compile(r"command-[0-9a-f]{16}")
WORD = re.compile(r"[\w-]{16,}")


def breaches(histories, records, live_states):
    """The names of the promises that were broken. `live_states` are the GM's, one a node."""
    replayed = reduce(evolve, (decode_event(record.event) for record in records), State())
    everything = feed_of(records, GM)
    found = set()
    for history in histories:
        viewpoint = viewpoint_of(history)
        feed = feed_of(records, viewpoint)
        found |= _of_commands(history, feed, everything) | _of_order(history, feed)
        if history.role != "gm" and _leaked(history, everything):
            found.add("secret leaked")
        if history.state != _as_json(state_view(replayed, viewpoint)):
            found.add("a seat's state is not the replay's")
    if any(_as_json(state) != _as_json(state_view(replayed, GM)) for state in live_states):
        found.add("a node's state is not the replay's")
    return found


def viewpoint_of(history):
    return GM if history.role == "gm" else history.seat


def feed_of(records, viewpoint):
    return [json.loads(entry) for record in records if (entry := record.entry_for(viewpoint))]


def has_caught_up(history, records):
    last = next(r.id for r in reversed(records) if r.entry_for(viewpoint_of(history)))
    return last in history.entries


def _of_commands(history, feed, everything):
    made = Counter(command for entry in everything for command in _made_by(entry))
    stored = {entry["id"]: entry for entry in feed}
    found = {"doubled write" for command, size in history.sent.items() if made[command] > size}
    for command, entry in history.acknowledged.items():
        if made[command] < history.sent[command]:
            found.add("lost write")
        elif entry is None:
            found.add("a reply came before its update")
        elif stored.get(entry["id"]) != entry:
            found.add("an acknowledged entry changed")
    if any(problem["code"] != "unavailable" for problem in history.problems):
        found.add("a sound command was refused")
    return found


def _made_by(entry):
    """A void shows its roll's label too, and is told by its note."""
    own = entry | {"roll": None} if entry["type"] == "roll.voided" else entry
    return set(COMMAND.findall(json.dumps(own)))


def _of_order(history, feed):
    stored = {entry["id"]: entry for entry in feed}
    if any(stored.get(entry["id"]) != entry for entry in history.shown):
        return {"shown but not stored"}
    if history.shown != feed[feed.index(history.shown[0]) :]:
        return {"a gap, a repeat or another order"}
    return set()


def _leaked(history, everything):
    """Judged from each thing's visibility, not from the views that the server stored."""
    secrets = set()
    for entry in everything:
        thing = entry.get("roll") or entry.get("after") or {}
        visibility = thing.get("visibility")
        if visibility == "secret":
            secrets |= {entry["id"], thing["id"]}
        elif visibility == "blind" or (visibility == "private" and thing["seat"] != history.seat):
            secrets.add(thing["proof"]["key"])
    received = "\n".join(history.frames)
    return NOTE in received or not secrets.isdisjoint(WORD.findall(received))


def _as_json(value):
    return json.loads(json.dumps(value))
