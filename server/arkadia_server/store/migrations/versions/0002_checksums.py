"""Pictures, the index in chunks, and checksums, which `store/stamping.py` fills in."""

from alembic import op
from sqlalchemy import BigInteger, Column, Double, LargeBinary, Text

revision = "0002"
down_revision = "0001"

Word = Text().with_variant(Text(collation="C"), "postgresql")


def upgrade() -> None:
    # NULL is allowed, since nodes of schema 0001 keep writing until they are restarted.
    for table in ("events", "tokens", "campaigns"):
        op.add_column(table, Column("checksum", BigInteger))
    for column in ("seat", "seat_link"):  # of a request to take a seat back
        op.add_column("joins", Column(column, Text))
    _create_with_content("pictures", ("campaign", "id"))
    times = (Column(name, Double, nullable=False) for name in ("sent", "expires"))
    _create_with_content("uploads", ("campaign", "sender", "id"), *times)
    _make_uploads_displace()
    _empty_the_index()


def _empty_the_index() -> None:
    op.drop_table("rolls")
    op.drop_table("marks")
    # On PostgreSQL it is altered in place, so that it keeps its grants.
    if op.get_bind().dialect.name == "postgresql":
        op.execute("TRUNCATE indexed")
        op.execute(
            "ALTER TABLE indexed DROP CONSTRAINT indexed_pkey, DROP session,"
            ' ADD PRIMARY KEY (campaign, position), ADD ids text COLLATE "C" NOT NULL,'
            " ADD content bytea NOT NULL, ADD checksum bigint"
        )
        return
    op.drop_table("indexed")
    op.execute(
        "CREATE TABLE indexed (campaign TEXT NOT NULL, position BIGINT NOT NULL, ids TEXT NOT NULL,"
        " content BLOB NOT NULL, checksum BIGINT, PRIMARY KEY (campaign, position))"
    )


def _make_uploads_displace() -> None:
    """An upload deletes the expired ones, and its own earlier copy. So a node only inserts."""
    displaced = (
        "expires <= NEW.sent OR (campaign = NEW.campaign AND sender = NEW.sender AND id = NEW.id)"
    )
    trigger = "CREATE TRIGGER displace BEFORE INSERT ON uploads FOR EACH ROW"
    bind = op.get_bind()
    if bind.dialect.name == "sqlite":
        op.execute(f"{trigger} BEGIN DELETE FROM uploads WHERE {displaced}; END")
        return
    # It runs with the owner's rights, so no name in it may resolve to the caller's own objects.
    schema = bind.exec_driver_sql("SELECT quote_ident(current_schema())").scalar_one()
    op.execute(
        "CREATE FUNCTION displace_uploads() RETURNS trigger LANGUAGE plpgsql SECURITY DEFINER"
        " SET search_path = pg_catalog, pg_temp"
        f" AS $$ BEGIN DELETE FROM {schema}.uploads WHERE {displaced}; RETURN NEW; END $$"
    )
    op.execute(f"{trigger} EXECUTE FUNCTION displace_uploads()")
    op.execute("REVOKE EXECUTE ON FUNCTION displace_uploads() FROM PUBLIC")


def _create_with_content(name: str, key: tuple[str, ...], *others: Column[float]) -> None:
    keys = (Column(each, Word, primary_key=True) for each in key)
    # The bytes come last, or SQLite would read through them to reach another column.
    op.create_table(name, *keys, *others, Column("content", LargeBinary, nullable=False))
