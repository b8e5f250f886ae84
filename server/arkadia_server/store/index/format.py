"""Which code wrote an index. Each format has rows of its own, so an upgrade rebuilds the index.

That takes no migration, and nodes of two releases can serve one database side by side.
"""

from functools import cache
from hashlib import sha256
from importlib.resources import files

# Whatever decides what a row holds. Their source is hashed, so no change can be forgotten.
SOURCES = (
    "arkadia_server.store.index",
    "arkadia_client",
    "arkadia_client.narration",
    "arkadia_client.protocol.kinds",
    "arkadia_rules",
)


@cache
def index_format() -> str:
    digest = sha256()
    for package in SOURCES:
        for file in sorted(files(package).iterdir(), key=lambda file: file.name):
            if file.name.endswith(".py"):
                digest.update(file.read_text("utf-8").encode())
    return digest.hexdigest()[:8]


def index_key(campaign: str) -> str:
    """What the index's `campaign` column holds."""
    return f"{campaign} {index_format()}"
