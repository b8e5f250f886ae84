"""The log, what lives beside it, and the audit index."""

from typing import Any

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, Double, LargeBinary, Text, text

revision = "0001"
down_revision = None

# Ids are compared byte by byte, which is faster and survives a change of the system's locales.
Word = Text().with_variant(Text(collation="C"), "postgresql")

# True of every row, but it keeps an index for the queries that name an id. While campaigns are
# short PostgreSQL would use it for any query, and keep that plan as they grow.
BY_ID = text("id IS NOT NULL")

APPEND_ONLY = ("events", "subjects")
REFUSAL = "the log is append-only"


def upgrade() -> None:
    postgres = op.get_bind().dialect.name == "postgresql"
    _create_log()
    _create_surroundings(postgres)
    _create_audit_index()
    if postgres:
        # Ordinary rows would otherwise be compressed, on every roll.
        op.execute("ALTER TABLE events SET (toast_tuple_target = 8160)")
        _guard_postgres()
    else:
        _guard_sqlite()
        _inform_sqlite()


def _create(
    name: str,
    key: dict[str, Any],
    required: dict[str, Any],
    optional: dict[str, Any] | None = None,
    **options: Any,
) -> None:
    op.create_table(
        name,
        *(Column(n, kind, primary_key=True, autoincrement=False) for n, kind in key.items()),
        *(Column(n, kind) for n, kind in (optional or {}).items()),
        *(Column(n, kind, nullable=False) for n, kind in required.items()),
        # Small rows live in their key's own tree.
        sqlite_with_rowid=name == "events",
        **options,
    )


def _create_log() -> None:
    _create("campaigns", {"id": Word}, {"seed": LargeBinary, "created": Double})
    _create(
        "events",
        {"campaign": Word, "position": BigInteger},
        dict.fromkeys(["id", "hash", "public_head", "subjects"], Word)
        | dict.fromkeys(["gm_entry", "event"], LargeBinary),
        dict.fromkeys(["seat", "command", "digest"], Word)
        | {"size": BigInteger, "table_entry": LargeBinary, "seat_entries": LargeBinary},
    )
    op.create_index(
        "events_by_id", "events", ["campaign", "id"], unique=True, postgresql_where=BY_ID
    )
    op.create_index(
        "events_by_command",
        "events",
        ["campaign", "seat", "command"],
        unique=True,
        postgresql_where=text("command IS NOT NULL"),
        sqlite_where=text("command IS NOT NULL"),
    )
    _create("subjects", {"campaign": Word, "subject": Word, "position": BigInteger}, {})


def _create_surroundings(postgres: bool) -> None:
    _create("settings", {"name": Word}, {"value": Word})
    _create("tokens", {"campaign": Word, "hash": Word}, {"seat": Word, "link": Word})
    _create(
        "joins",
        {"campaign": Word, "id": Word},
        {"ticket_hash": Word, "name": Word, "expires": Double},
        {"character": Word},
    )
    _create(
        "presence",
        {"campaign": Word, "node": Word},
        {"seats": Word, "expires": Double},
        prefixes=["UNLOGGED"] if postgres else [],  # each node writes its own again anyway
    )


def _create_audit_index() -> None:
    _create("indexed", {"campaign": Word}, {"position": BigInteger}, {"session": Word})
    _create(
        "rolls",
        {"campaign": Word, "position": BigInteger, "audience": Word},
        {"latest": BigInteger, "corrected": Boolean}
        | dict.fromkeys(["overlaid", "id", "kind", "visibility", "characters", "words"], Word),
        dict.fromkeys(["session", "outcome", "highlight", "dice", "trial"], Word),
    )
    op.create_index("rolls_by_id", "rolls", ["campaign", "id"], postgresql_where=BY_ID)
    _create(
        "marks",
        {"campaign": Word, "topic": Word, "position": BigInteger, "audience": Word},
        {"overlaid": Word},
    )


def _guard_postgres() -> None:
    op.execute(
        "CREATE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql"
        f" AS $$ BEGIN RAISE EXCEPTION '{REFUSAL}'; END $$"
    )
    for table in APPEND_ONLY:
        op.execute(
            f"CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON {table}"
            " FOR EACH STATEMENT EXECUTE FUNCTION refuse_change()"
        )
        op.execute(f"ALTER TABLE {table} ENABLE ALWAYS TRIGGER append_only")


def _guard_sqlite() -> None:
    refuse = f"BEGIN SELECT RAISE(ABORT, '{REFUSAL}'); END"
    for table in APPEND_ONLY:
        for verb in ("update", "delete"):
            op.execute(f"CREATE TRIGGER {table}_no_{verb} BEFORE {verb} ON {table} {refuse}")
    # REPLACE deletes the rows in its way without firing their triggers.
    clashes = " OR ".join(
        f"EXISTS (SELECT 1 FROM events WHERE campaign = NEW.campaign AND {key})"
        for key in (
            "position = NEW.position",
            "id = NEW.id",
            "seat = NEW.seat AND command = NEW.command",
        )
    )
    op.execute(f"CREATE TRIGGER events_no_replace BEFORE INSERT ON events WHEN {clashes} {refuse}")


def _inform_sqlite() -> None:
    """Untold, its planner takes a campaign for ten rolls, and scans them all to find one."""
    op.execute("ANALYZE rolls")
    op.execute(
        "INSERT INTO sqlite_stat1 VALUES"
        " ('rolls', 'rolls', '100000 10000 1 1'), ('rolls', 'rolls_by_id', '100000 10000 1')"
    )
