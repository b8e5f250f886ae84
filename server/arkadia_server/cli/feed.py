"""An entry as one line of the terminal."""

from collections.abc import Iterator
from datetime import datetime

from rich.text import Text

from arkadia_client.updates import Update
from arkadia_rules.messages import Message
from arkadia_server.audit.telling.entries import tell
from arkadia_server.audit.telling.rolls import BEFORE, NOTE, ToldRoll, Tone
from arkadia_server.audit.telling.words import joined
from arkadia_server.cli.terminal import Terminal

TONES: dict[Tone, str] = {
    "plain": "bold",
    "good": "bold green",
    "bad": "bold red",
    "triumph": "bold yellow reverse",
    "disaster": "bold red reverse",
}
QUOTED = Message("“{label}”", "«\u00a0{label}\u00a0»")
VERIFIED = Message("✓ dice verified", "✓ dés vérifiés")


def print_update(terminal: Terminal, update: Update) -> None:
    story, text = tell(update.entry), terminal.text
    parts = [text(f"{datetime.fromisoformat(update.entry['at']).astimezone():%H:%M}", "dim")]
    if story.sentence:
        parts.append(text(joined([story.sentence, "·"], " ") if story.roll else story.sentence))
    if story.roll:
        parts += _roll(terminal, story.roll)
    if story.before:
        parts += [text(joined(["·", BEFORE], " "), "dim"), *_result(terminal, story.before)]
    for note in dict.fromkeys([story.roll and story.roll.note, story.note]):
        if note:
            parts.append(text(joined(["·", NOTE.format(note=note)], " "), "italic"))
    if update.verified:
        parts.append(text(VERIFIED, "green"))
    terminal.line(*parts)


def _roll(terminal: Terminal, roll: ToldRoll) -> Iterator[Text]:
    if roll.who:
        yield terminal.text(f"{roll.who} ·", "bold")
    yield terminal.text(roll.title)
    if roll.label:
        yield terminal.text(QUOTED.format(label=roll.label), "italic")
    yield from _result(terminal, roll)
    if roll.tags:
        yield terminal.text(joined(["(", joined(roll.tags), ")"], ""), "dim")


def _result(terminal: Terminal, roll: ToldRoll) -> Iterator[Text]:
    for working in roll.workings:
        if working.who:
            yield terminal.text(joined(["·", working.who], " "))
        for _, face, kept in working.faces:
            yield Text(f"[{face}]", "bold cyan") if kept else Text(f"({face})", "dim")
        yield terminal.text(working.sums)
    if roll.verdict:
        yield terminal.text("·")
        yield terminal.text(roll.verdict, "strike" if roll.voided else TONES[roll.tone])
