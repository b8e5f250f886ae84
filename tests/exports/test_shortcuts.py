"""What makes a long export quick changes none of its bytes."""

from arkadia_server.audit.exporting import spreadsheet
from arkadia_server.audit.extracts.extract import Extract
from tests.support.exports import archived
from tests.support.wandering import Wandering


async def test_reading_every_entry_and_telling_every_roll_gives_the_same_files(monkeypatch):
    table = Wandering(3).play(150).table
    for label in "Porte", "Porte", "Porte", "Pont":
        same = table.gm.add("roll.test", faces=[12], label=label)
        table.gm.add("roll.test", faces=[12], label=label)
    table.gm.send("note.add", text="Elle grince.", about=same, public=True)

    async def files(archive):
        asked = [(chair, format) for chair in (table.gm, table.ana) for format in ("csv", "html")]
        return [await archive.export(chair, format=format) for chair, format in asked]

    async with archived(table) as archive:
        quick = await files(archive)
        monkeypatch.setattr(Extract, "linking_entries", Extract.entries)
        monkeypatch.setattr(spreadsheet, "_UNTOLD", {})  # so no two rolls are alike
        assert await files(archive) == quick
