"""The hashes and the dice derivation that any verifier must reproduce. See docs/proof.md."""

import hashlib
import hmac

import msgspec

GENESIS = "0" * 64

# Sorted keys, no spaces, UTF-8: RFC 8785, for the integers and ASCII keys that we use.
canonical = msgspec.json.Encoder(order="sorted").encode


def _sha256(*parts: bytes) -> str:
    return hashlib.sha256(b"".join(parts)).hexdigest()


def public_hash(previous: str, table_entry: bytes) -> str:
    """The next public head. `table_entry` is canonical, without its own `hash`."""
    return _sha256(previous.encode(), table_entry)


def event_hash(previous: str, event: bytes, gm_entry: bytes) -> str:
    """The next head of the GM's chain. Both are canonical; `gm_entry` keeps any `hash`."""
    return _sha256(previous.encode(), event, gm_entry)


def seal(salt: str, roll: bytes) -> str:
    """Binds a masked entry to the canonical roll that a reveal would show."""
    return _sha256(salt.encode(), roll)


def anchor(salt: str, gm_head: str) -> str:
    """Binds the public chain to the GM's, without saying whether that one moved."""
    return _sha256(salt.encode(), gm_head.encode())


def commitment_to(key: str) -> str:
    return _sha256(bytes.fromhex(key))


class KeyedDice:
    """The faces that a key and a nonce determine, in the order they are drawn."""

    def __init__(self, key: str, nonce: str) -> None:
        self._key = bytes.fromhex(key)
        self._nonce = nonce
        self._counter = 0

    def __call__(self, sides: int) -> int:
        # Numbers from the last, incomplete run of `sides` would favour the low faces.
        fair_below = 2**32 - 2**32 % sides
        while True:
            block = hmac.digest(self._key, f"{self._nonce}:{self._counter}".encode(), "sha256")
            self._counter += 1
            number = int.from_bytes(block[:4], "big")
            if number < fair_below:
                return number % sides + 1
