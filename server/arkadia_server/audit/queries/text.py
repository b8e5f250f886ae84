"""From the words that someone typed to what the index must find."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache

from arkadia_client.narration.namesakes import digits_of, likeness
from arkadia_client.phrasing import Phrases
from arkadia_client.protocol import kinds
from arkadia_client.words import MARK_NAME, OUTCOME_NAME, seat_name
from arkadia_rules.messages import Message
from arkadia_server.audit.queries.seat_query import SeatQuery
from arkadia_server.store.index.reading import Term
from arkadia_server.store.index.topics import Name
from arkadia_server.store.index.words import face_word, searchable, terms

MOST_TERMS = 12  # the longest are kept


async def text_terms(query: SeatQuery, text: str) -> list[Term]:
    typed = sorted(dict.fromkeys(terms(text)), key=len, reverse=True)[:MOST_TERMS]
    if not typed:
        return []
    names = _Names([name for _, name in await query.index.values(Name, query.until)])
    return [found for term in typed for found in _meanings(term, names)]


class _Names:
    """Those that this viewpoint has seen, and no others."""

    def __init__(self, names: Sequence[Name]) -> None:
        distinct = set(names)
        counts = Counter(id for id, _ in {(name.id, name.name) for name in distinct})
        # A roll's words hold its own names, but neither its seat's nor those of before or since.
        self._names = [
            (name.id, searchable(_spellings(name)), bool(name.role) or counts[name.id] > 1)
            for name in distinct
        ]
        # Nor what tells namesakes apart: "Ysolde (Ana)", "Loup #33".
        alike = Counter(key for key, _ in {(likeness(name.name), name.id) for name in distinct})
        self._namesakes = [n for n in distinct if not n.role and alike[likeness(n.name)] > 1]
        seats = [name for name in distinct if name.role]
        self._names += [
            (name.id, searchable([f"({seat.name}),"]), True)
            for name in self._namesakes
            for seat in seats
            if name.owner == seat.id
        ]

    def numbered(self, digits: str, *, by_owner: bool) -> list[str]:
        """The namesakes whose number starts so, or whose owner's does: "Ysolde (Ana #12)"."""
        keys = ((name.id, name.owner if by_owner else name.id) for name in self._namesakes)
        return sorted({id for id, key in keys if key and digits_of(key).startswith(digits)})

    def bearers(self, term: str, *, whole: bool) -> list[str]:
        """The ids whose rolls match `term` by a name, beyond what their words show."""
        start = re.compile(f" {re.escape(term)}" + (r"(?!\d)" if term[-1].isdigit() else ""))
        return sorted(
            {
                id
                for id, words, elsewhere in self._names
                if start.search(words) and (elsewhere or (whole and f" {term} " not in words))
            }
        )

    def is_unnumbered(self, word: str) -> bool:
        """Whether it is in a name, and never before a number as in "Gobelin 2"."""
        holding = [words for _, words, _ in self._names if f" {word} " in words]
        return bool(holding) and not re.search(rf" {re.escape(word)} \d", "".join(holding))


def _spellings(name: Name) -> list[str]:
    shown = seat_name(name.name, name.role or "")
    return [shown] if isinstance(shown, str) else [shown.en, shown.fr]


def _meanings(term: str, names: _Names) -> Iterator[Term]:
    if label := re.fullmatch(r"# (\d+)( \))?( ,)?", term):
        yield Term([f" {term} "], names.numbered(label[1], by_owner=bool(label[2])))
        return
    word, _, number = term.rpartition(" ")
    if number.isdecimal() and names.is_unnumbered(word):  # "Ysolde 20": her dice that came up 20
        yield from _meanings(word, names)
        yield Term([f" {term} ", face_word(int(number))], [])
        return
    # "miss" is not the start of "mission", nor "2" of "20". Other words may be half typed.
    whole = term[-1].isdigit() or term in _verdicts()
    needles = [f" {term} " if whole else f" {term}"]
    if re.search(r"\w\w[^\Ws]s$", term):  # a plural finds its singular
        needles.append(f" {term[:-1]} ")
    yield Term(needles, names.bearers(term, whole=whole))


@cache
def _verdicts() -> set[str]:
    """The phrases of the kinds of roll, the outcomes and the marks. Some are a single word."""
    of_kinds = (c for c in Phrases.__subclasses__() if c.__module__.startswith(kinds.__name__))
    phrases = [*OUTCOME_NAME.values(), *MARK_NAME.values()]
    phrases += (each for c in of_kinds for each in vars(c).values() if isinstance(each, Message))
    return {" ".join(terms(text)) for phrase in phrases for text in (phrase.en, phrase.fr)}
