"""The commands and their options. Each imports its work only when run, to keep `--help` quick."""

import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from arkadia_server.cli.failure import Failure

app = typer.Typer(
    help="Arkadia, the table server: every roll recorded, shown live, and open to audit.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)


def _option(name: str, help: str, metavar: str | None = None) -> Any:
    return typer.Option(f"--{name}", envvar=f"ARKADIA_{name.upper()}", help=help, metavar=metavar)


Database = Annotated[
    str | None, _option("database", "A postgresql:// URL. Without it, SQLite is used.", "URL")
]
Data = Annotated[
    Path | None, _option("data", "The SQLite file's folder [default: your data folder].", "DIR")
]
Link = Annotated[str, _option("link", "A seat's link.", "URL")]
File = Annotated[Path, typer.Argument(metavar="FILE")]


@app.command()
def serve(
    host: Annotated[str | None, _option("host", "[default: 127.0.0.1]", "ADDRESS")] = None,
    port: Annotated[int | None, _option("port", "[default: 8420]", "PORT")] = None,
    lan: Annotated[bool, _option("lan", "Let phones on your network connect.")] = False,
    database: Database = None,
    data: Data = None,
    workers: Annotated[int | None, _option("workers", "Processes; needs PostgreSQL.", "N")] = None,
    demo: Annotated[bool, _option("demo", "Play a sample evening and print its links.")] = False,
) -> None:
    """Migrate, serve, and print the host's link."""
    from arkadia_server.cli.serve import serve
    from arkadia_server.cli.settings import configured

    serve(
        configured(
            host=host, port=port, lan=lan, database=database, data=data, workers=workers, demo=demo
        )
    )


@app.command()
def migrate(database: Database = None, data: Data = None) -> None:
    """Update the schema, as its owner."""
    import asyncio

    from arkadia_server.cli.settings import configured
    from arkadia_server.store.opening import migrate

    config = configured(database=database, data=data)
    asyncio.run(migrate(config.database, config.data))
    print("The schema is up to date.")


@app.command(context_settings={"ignore_unknown_options": True})  # the -1 of `d20 -1` is text
def roll(
    text: Annotated[list[str], typer.Argument(metavar="TEXT", help="Such as 1D20+FOR DC 12.")],
    link: Link,
    character: Annotated[str | None, _option("character", "Who rolls.", "NAME")] = None,
) -> None:
    """Roll from the terminal."""
    from arkadia_server.cli.roll import roll

    roll(" ".join(text), link, character)


@app.command()
def watch(link: Link) -> None:
    """Follow the feed in the terminal."""
    from arkadia_server.cli.watch import watch

    watch(link)


@app.command()
def verify(
    file: File,
    head: Annotated[str | None, _option("head", "A head that must be in it.", "HASH")] = None,
) -> None:
    """Check a seat's jsonl export, offline."""
    from arkadia_server.cli.verify import verify

    raise typer.Exit(verify(file, head))


@app.command()
def replay(
    file: File,
    at: Annotated[str | None, _option("at", "Stop after this entry.", "ENTRY")] = None,
    as_json: Annotated[bool, _option("json", "Print the state as JSON.")] = False,
) -> None:
    """Rebuild the state from a GM's whole export, offline."""
    from arkadia_server.cli.replay import replay

    replay(file, at, as_json)


@app.command()
def backup(file: File, database: Database = None, data: Data = None) -> None:
    """Write every campaign and seat to a file."""
    from arkadia_server.cli.backup import backup
    from arkadia_server.cli.settings import configured

    config = configured(database=database, data=data)
    backup(file, config.database, config.data)


@app.command()
def restore(file: File, database: Database = None, data: Data = None) -> None:
    """Bring back the campaigns of a backup."""
    from arkadia_server.cli.backup import restore
    from arkadia_server.cli.settings import configured

    config = configured(database=database, data=data)
    restore(file, config.database, config.data)


def main() -> None:
    try:
        app(prog_name="arkadia")
    except Exception as error:
        from arkadia_server.store.interface import StoreError, StoreUnavailable

        if isinstance(error, StoreUnavailable):
            sys.exit("arkadia: The database stopped answering.")
        if isinstance(error, Failure | StoreError):
            sys.exit(f"arkadia: {error}")
        raise
