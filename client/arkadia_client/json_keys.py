"""A key given twice in JSON: readers disagree on which one counts, and most say nothing."""

import json
from collections import Counter

import msgspec


def repeated_key(data: bytes, decoded: object) -> str | None:
    if msgspec.json.encode(decoded) == data:  # nothing was lost, so no second reading is needed
        return None
    repeated: list[str] = []

    def look(pairs: list[tuple[str, object]]) -> None:
        if len(dict(pairs)) < len(pairs):
            repeated.append(Counter(key for key, _ in pairs).most_common(1)[0][0])

    json.loads(data.decode(), object_pairs_hook=look)
    return repeated[0] if repeated else None
