"""`arkadia roll`."""

import asyncio
import sys

from pydantic import ValidationError
from rich.cells import cell_len
from rich.text import Text

from arkadia_client import Table
from arkadia_client.errors import Invalid
from arkadia_client.narration import Cast
from arkadia_client.phrasing import joined
from arkadia_client.protocol import limits
from arkadia_client.protocol.problems import Problem
from arkadia_client.protocol.roll_commands import RollText
from arkadia_client.witness import UNSENT
from arkadia_rules.messages import Message
from arkadia_rules.text import fold
from arkadia_server.cli.feed import FeedPrinter
from arkadia_server.cli.seat_session import seat_session
from arkadia_server.cli.terminal import Terminal, failure

PATIENCE = 30

UNREADABLE = Message(
    f"A roll is valid text of at most {limits.LABEL_LENGTH} characters.",
    f"Un jet est un texte valide d’au plus {limits.LABEL_LENGTH} caractères.",
)
NOBODY = Message(
    "This seat plays no character named “{name}”. It plays: {names}.",
    "Cette place ne joue aucun personnage nommé «\u00a0{name}\u00a0». Elle joue\u00a0: {names}.",
)
SEVERAL = Message(
    "“{name}” could be any of: {names}. Give more of the name, or the id.",
    "«\u00a0{name}\u00a0» peut désigner\u00a0: {names}. Précisez le nom, ou donnez l’identifiant.",
)
NO_ANSWER = Message(
    f"No answer in {PATIENCE} s. The roll may have been made: check with `arkadia watch`.",
    f"Pas de réponse en {PATIENCE} s. Le jet a pu être fait\u00a0: voyez `arkadia watch`.",
)
TRY = Message("Try: {text}", "Essayez\u00a0: {text}")


def roll(text: str, link: str, character: str | None) -> None:
    asyncio.run(_roll(text, link, character))


async def _roll(text: str, link: str, name: str | None) -> None:
    async with seat_session(link) as table:
        try:
            command = RollText(text=text, character=_character(table, name) if name else None)
            async with asyncio.timeout(PATIENCE):
                FeedPrinter(Terminal(), Cast.of(table.state)).print(await table.send(command))
        except ValidationError:
            raise failure(UNREADABLE) from None
        except TimeoutError:
            raise failure(NO_ANSWER) from None
        except Invalid as error:
            _point_at(text, error.problem)
            raise
        finally:
            if table.unsent:
                Terminal(sys.stderr).say(UNSENT, "yellow")


def _character(table: Table, name: str) -> str:
    """By its id, its whole name, or a part that only one name has."""
    names = {
        id: sheet["name"]
        for id, sheet in table.state["characters"].items()
        if "skills" in sheet and not sheet["archived"]
    }
    wanted = fold(name)
    found = [id for id, each in names.items() if name == id or fold(each) == wanted]
    found = found or [id for id, each in names.items() if wanted in fold(each)]
    if not found:
        raise failure(NOBODY.format(name=name, names=joined(names.values() or ["–"])))
    if len(found) > 1:
        raise failure(
            SEVERAL.format(name=name, names=joined(f"{names[id]} ({id})" for id in found))
        )
    return found[0]


def _point_at(text: str, problem: Problem) -> None:
    if "position" not in problem:
        return
    terminal = Terminal(sys.stderr)
    start, end = problem["position"], problem["position"] + problem.get("length", 0)
    margin, width = (cell_len(terminal.spell(part)) for part in (text[:start], text[start:end]))
    terminal.say(text)
    terminal.line(Text(" " * margin + "^" * max(width, 1), "bold red"))
    if "suggestion" in problem:
        terminal.say(TRY.format(text=text[:start] + problem["suggestion"] + text[end:]))
