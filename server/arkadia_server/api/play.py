"""The routes of play: commands, the state and the feed."""

from msgspec import Raw

from arkadia_client.protocol import answers
from arkadia_client.protocol.commands import PreviewQuery, TaggedCommand
from arkadia_client.protocol.fields import Id
from arkadia_client.protocol.roll_commands import RollText
from arkadia_client.protocol.state import BlowView, StateView
from arkadia_server.api.call import AsQuery, Call, PageQuery
from arkadia_server.api.commands import run_command
from arkadia_server.api.endpoint import CAMPAIGN, Endpoints
from arkadia_server.views.blows import find_blow
from arkadia_server.views.preview import preview
from arkadia_server.views.state import state_view

ENDPOINTS = Endpoints()


class StateQuery(AsQuery):
    at: Id | None = None


@ENDPOINTS.add("POST", f"{CAMPAIGN}/commands", body=TaggedCommand, answer=answers.CommandAnswer)
async def send_command(call: Call) -> object:
    """Run a command, and answer after its commit. A repeated id gets the first answer."""
    access = await call.writer()
    records = await run_command(access, await call.json())
    entries = [Raw(record.entry_for(access.viewpoint) or b"") for record in records]
    return {"entry": entries[0], "entries": entries}


@ENDPOINTS.add("POST", f"{CAMPAIGN}/preview", body=PreviewQuery, answer=answers.Preview)
async def preview_roll(call: Call) -> answers.Preview:
    """What a typed roll would do. No die is thrown."""
    access = await call.reader()
    asked = await call.body(PreviewQuery)
    command = RollText(text=asked.text, character=asked.character)
    return await access.consult(lambda decision: preview(decision, command))


@ENDPOINTS.add("GET", f"{CAMPAIGN}/state", query=StateQuery, answer=StateView)
async def read_state(call: Call) -> StateView:
    """The state as it is, or as it was just after an entry."""
    access = await call.reader()
    query = call.query(StateQuery)
    reader = call.reading(access, query)
    if query.at is None:
        return state_view(access.runner.state, reader.viewpoint)
    position = await reader.position(query.at)
    return state_view(await access.runner.follower.state_at(position), reader.viewpoint)


@ENDPOINTS.add("GET", f"{CAMPAIGN}/feed", query=PageQuery, answer=answers.FeedPage)
async def read_feed(call: Call) -> object:
    """A page of entries, oldest first."""
    access = await call.reader()
    query = call.query(PageQuery)
    page = await call.reading(access, query).page(query.after, query.before, query.limit)
    return page._asdict()


@ENDPOINTS.add("GET", f"{CAMPAIGN}/blows/{{roll}}", query=AsQuery, answer=BlowView)
async def read_blow(call: Call) -> BlowView:
    """The blow of which a roll is the attack, the reaction or the damage, however old."""
    access = await call.reader()
    viewpoint = call.reading(access, call.query(AsQuery)).viewpoint
    return await access.consult(lambda decision: find_blow(decision, call.path["roll"], viewpoint))


@ENDPOINTS.add("GET", f"{CAMPAIGN}/head", answer=answers.Head)
async def read_head(call: Call) -> answers.Head:
    """The head of the public chain."""
    access = await call.reader()
    return {"head": access.runner.head.public}
