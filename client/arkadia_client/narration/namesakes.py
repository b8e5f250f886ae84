"""Telling apart those who bear one name, by the rule of the pages' `table/select.ts`."""

import unicodedata
from collections.abc import Collection
from functools import lru_cache, reduce


@lru_cache(maxsize=4096)
def likeness(name: str) -> str:
    """Equal for namesakes: the name without its case and accents."""
    letters = unicodedata.normalize("NFKD", name)
    return "".join(each for each in letters if unicodedata.category(each)[0] != "M").lower()


@lru_cache(maxsize=4096)
def digits_of(id: str) -> str:
    """Eight digits that depend on the id alone, so that no arrival or reveal changes them."""
    return str(10_000_000 + reduce(lambda sum, each: (sum * 131 + ord(each)) % 89_999_999, id, 0))


def numbered(id: str, name: str, namesakes: Collection[str]) -> str:
    """Such as "Bandit #47", with as many digits as it takes to differ from those ids."""
    if not namesakes:
        return name
    own, others = digits_of(id), [digits_of(other) for other in namesakes]
    starts = (own[:length] for length in (2, 3, 4))
    unique = (start for start in starts if not any(other.startswith(start) for other in others))
    return f"{name} #{next(unique, own)}"
