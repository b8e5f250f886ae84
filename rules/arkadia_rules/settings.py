"""The house rules that a campaign may change."""

from dataclasses import dataclass
from typing import Literal

WearEnd = Literal["below_d4", "at_d4", "d4_on_1"]


@dataclass(frozen=True, slots=True)
class Settings:
    default_dc: int = 12
    dc_presets: tuple[int, ...] = (6, 9, 12, 15, 18, 21)
    naturals_decide: bool = True
    physical_resistance_base: int = 5
    wear_ends: WearEnd = "below_d4"
    corruption_resets: bool = False
