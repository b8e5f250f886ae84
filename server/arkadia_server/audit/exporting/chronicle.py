"""HTML: the record as one page to read or print, with no script and nothing to fetch."""

from collections.abc import AsyncIterator
from datetime import date
from functools import cache
from html import escape
from importlib.resources import files

import msgspec

from arkadia_client.narration import Cast, Story, ToldRoll, narrate
from arkadia_client.narration.cast import CastSeat
from arkadia_client.narration.rolls import RollWords
from arkadia_client.phrasing import Words, say
from arkadia_client.protocol.entries import Entry
from arkadia_client.protocol.kinds.account import Face, Working
from arkadia_client.words import MARK_NAME, GameWords
from arkadia_rules.messages import Language, Message
from arkadia_server.audit.exporting.extract import Extract

CHRONICLE = Message("A chronicle of Arkadia", "Une chronique d’Arkadia")
SEEN_BY = Message("As seen from {name}’s seat", "Point de vue\u00a0: {name}")
WITH_SECRETS = Message("Contains the GM’s secrets", "Contient les secrets du MJ")
NOTE = Message("Note: {note}", "Note\u00a0: {note}")
DROPPED = Message("not kept", "écarté")
TIMES = Message("Times are given in {zone}.", "Les heures sont celles du fuseau {zone}.")
HEAD = Message("Fingerprint of the public record:", "Empreinte du registre public\u00a0:")
MONTHS = Message(
    "January February March April May June July August September October November December",
    "janvier février mars avril mai juin juillet août septembre octobre novembre décembre",
)
# Entries that turn the story, among those that only keep the books.
TURNS = {
    "character.revealed",
    "corruption.changed",
    "fight.ended",
    "fight.started",
    "harm.changed",
    "request.opened",
}
SHAPES = {
    4: "M20 3 38 35H2Z",
    6: "M5 5H35V35H5Z",
    8: "M20 1 39 20 20 39 1 20Z",
    10: "M20 2 38 17V25L20 38 2 25V17Z",
    12: "M20 2 38.5 15.5 31.5 37H8.5L1.5 15.5Z",
    20: "M20 1 36.5 10.5V29.5L20 39 3.5 29.5V10.5Z",
}
ROUND = "M20 2a18 18 0 1 0 .01 0Z"


@cache
def _style() -> str:
    return files(__package__).joinpath("chronicle.css").read_text(encoding="utf-8")


class _Scribe:
    def __init__(self, extract: Extract) -> None:
        self._extract = extract
        self._language: Language = extract.language
        self._day: date | None = None
        self._clock = ""
        self._cast = Cast({id: CastSeat(name, "") for id, name in extract.seat_names.items()})

    def opening(self) -> str:
        extract = self._extract
        title = " · ".join(filter(None, [extract.campaign_name, extract.session_name]))
        seen_by = SEEN_BY.format(name=extract.seat_names[extract.seat])
        return (
            f'<!doctype html>\n<html lang="{self._language}"><head><meta charset="utf-8">'
            '<meta name="viewport" content="width=device-width, initial-scale=1">'
            '<meta http-equiv="Content-Security-Policy" '
            "content=\"default-src 'none'; style-src 'unsafe-inline'\">"
            f"{self._tag('title', title)}<style>{_style()}</style></head><body>\n<header>"
            f"{self._tag('p', CHRONICLE, 'kicker')}{self._tag('h1', extract.campaign_name)}"
            f"{self._tag('p', seen_by)}"
            f"{self._tag('p', WITH_SECRETS if extract.role == 'gm' else None, 'warning')}"
            "</header>\n<main>\n"
        )

    def closing(self, head: str) -> str:
        times = self._tag("p", TIMES.format(zone=self._extract.zone))
        footer = f"{times}{self._tag('p', HEAD)}{self._tag('code', head)}"
        return f"</main>\n<footer>{footer}</footer>\n</body></html>\n"

    def entry(self, entry: Entry) -> str:
        moment = self._extract.local(entry["at"])
        heading = ""
        if entry["type"] == "session.started":
            heading = self._tag("h2", entry["name"] or GameWords.session)
        if heading or moment.date() != self._day:
            self._day, self._clock = moment.date(), ""
            heading += self._tag("p", self._date(self._day), "day")
        if entry["type"] == "session.started":
            return heading + "\n"
        story = narrate(entry, self._cast)
        self._cast.take(entry)
        weight = "roll" if story.roll else "turn" if entry["type"] in TURNS else "aside"
        clock = f"{moment:%H:%M}"
        shown, self._clock = "" if clock == self._clock else clock, clock
        time = f'<time datetime="{escape(entry["at"])}">{shown}</time>'
        return (
            f'{heading}<article class="{weight}">{time}<div>{self._story(story)}</div></article>\n'
        )

    def _date(self, day: date) -> str:
        number = "1er" if day.day == 1 and self._language == "fr" else day.day
        return f"{number} {say(MONTHS, self._language).split()[day.month - 1]} {day.year}"

    def _story(self, story: Story) -> str:
        parts = [self._tag("p", story.correction if story.roll else story.sentence, "sentence")]
        if story.before:
            parts.append(self._roll(story.before, replaced=True))
        if story.roll:
            parts.append(self._roll(story.roll))
        return "".join(parts)

    def _roll(self, roll: ToldRoll, *, replaced: bool = False) -> str:
        tags = (
            [RollWords.before]
            if replaced
            else [roll.beats, *roll.remarks, *(MARK_NAME[mark] for mark in roll.marks)]
        )
        heading = [
            self._tag("b", roll.who),
            self._tag("span", roll.subject),
            self._tag("q", roll.label),
            *(self._tag("small", tag) for tag in tags),
        ]
        struck = " struck" if replaced or "voided" in roll.marks else ""
        return (
            f'<div class="card {roll.tone}{struck}"><div><p class="heading">'
            f"{' '.join(filter(None, heading))}</p>{''.join(map(self._working, roll.workings))}"
            f"{'' if replaced else ''.join(map(self._note, roll.notes))}</div>"
            f"{self._tag('p', roll.verdict, 'verdict')}</div>"
        )

    def _working(self, working: Working) -> str:
        dice = "".join(map(self._die, working.faces))
        sums = self._tag("span", working.sums)
        return f'<p class="working">{dice} {self._tag("i", working.who)} {sums}</p>'

    def _die(self, face: Face) -> str:
        name = f"D{face.sides}" if face.kept else f"D{face.sides}, {say(DROPPED, self._language)}"
        classes = f"d{face.sides}" if face.kept else f"d{face.sides} dropped"
        return (
            f'<svg class="{classes}" viewBox="0 0 40 40"><title>{name}</title>'
            f'<path d="{SHAPES.get(face.sides, ROUND)}"/>'
            f'<text x="20" y="{31 if face.sides == 4 else 26}">{face.value}</text></svg>'
        )

    def _note(self, note: str) -> str:
        return self._tag("p", NOTE.format(note=note), "note")

    def _tag(self, tag: str, words: Words | None, style: str = "") -> str:
        """The only way that words get into the page."""
        if not words:
            return ""
        opening = f'{tag} class="{style}"' if style else tag
        return f"<{opening}>{escape(say(words, self._language))}</{tag}>"


async def write_chronicle(extract: Extract) -> AsyncIterator[bytes]:
    scribe, head = _Scribe(extract), extract.start.public
    yield scribe.opening().encode()
    async for _, stored in extract.entries(extract.end):
        entry: Entry = msgspec.json.decode(stored)
        head = entry.get("hash", head)
        yield scribe.entry(entry).encode()
    yield scribe.closing(head).encode()
