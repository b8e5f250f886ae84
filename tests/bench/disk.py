"""How much a store grows with each roll, with every index, against the first release."""

import sqlite3
from contextlib import closing

from arkadia_server.store.index.building import BACKLOG
from arkadia_server.store.sqlite.folder import FILE
from tests.bench import load, machine
from tests.bench.campaigns import PLAYERS, Place
from tests.bench.contenders import ArkadiaSeat
from tests.bench.figures import Figure, Row, Target
from tests.bench.released import released
from tests.support.phones import SHEET
from tests.support.postgres import sql
from tests.support.servers import ARKADIA, Server

ROLLS = 3 * BACKLOG  # a whole number of them, so that as many events are indexed


class Player(ArkadiaSeat):
    """Added through the routes, which both releases have."""

    def __init__(self, server, gm, name):
        seat = gm.add_seat(name)
        character = seat.send("character.add", name=name, **SHEET)["id"]
        super().__init__(server, Place(gm.campaign, seat.token, character))
        self.commitment = seat.get("state")["seats"][seat.id]["commitment"].encode()

    def saw_welcome(self, welcome):
        pass


def stored_bytes(server):
    """Without the journal, which is reused."""
    if server.database:
        sql(server.database, "VACUUM")
        tables = "SELECT sum(pg_total_relation_size(relid))::int8 FROM pg_stat_user_tables"
        return sql(server.database, tables)[0][0]
    with closing(sqlite3.connect(server.data / FILE)) as file:
        size = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        return file.execute(size).fetchone()[0]


async def bytes_a_roll(command, database):
    with Server(command=command, database=database) as server:
        gm = server.start().create_campaign()
        gm.send("session.start")
        [table] = await load.connected([[Player(server, gm, f"Hero {n}") for n in range(PLAYERS)]])
        sizes = []
        for rolls in BACKLOG, ROLLS:  # the first of them fill the pages of an empty store
            for _ in range(rolls):
                await table.roll()
            await machine.quiet(server)
            sizes.append(stored_bytes(server))
        table.close()
    return Figure([(sizes[1] - sizes[0]) / ROLLS], "bytes")


async def disk(bench):
    with released() as (_, prefix):
        first = (*prefix, *ARKADIA)
        for name, database in ("PostgreSQL", bench.database), ("SQLite", lambda: None):
            ours, theirs = [await bytes_a_roll(each, database()) for each in (ARKADIA, first)]
            work = f"Disk for a roll, on {name}"
            yield Row(work, ours, Target("≤", 0.5), {"first release": theirs})
