"""How large a roll may be."""

DICE = 100
SIDES = 1000
MODIFIERS = 32
MODIFIER_VALUE = 1000
NUMBER = 100_000  # a DC, an override, a counter, a change of harm or corruption
LABEL_LENGTH = 300  # a label, or a whole typed roll
