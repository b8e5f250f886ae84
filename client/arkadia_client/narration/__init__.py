"""What is said of an entry or a roll, as one seat sees it, in both languages. No I/O.

The pages say the same: their phrases are generated from these, and a test compares the results.
"""

from arkadia_client.narration.cast import Cast
from arkadia_client.narration.entries import Narration, narrate
from arkadia_client.narration.rolls import ToldRoll, card_words, narrate_roll
from arkadia_client.narration.standing import Standing, standing_after, standings

__all__ = [
    "Cast",
    "Narration",
    "Standing",
    "ToldRoll",
    "card_words",
    "narrate",
    "narrate_roll",
    "standing_after",
    "standings",
]
