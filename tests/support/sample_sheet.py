"""One full sheet, and the values that the rulebook derives from it."""

SCORES = {
    "REF": 1, "FOR": 2, "DEX": 3, "CON": -1, "SAV": -2, "OBS": 4, "VOL": -3,
    "RUS": 0, "VIG": 2, "CHA": 1, "MAN": -4, "INT": 3, "PER": -1, "HUM": 0,
}  # fmt: skip
ARMOUR = 2
DERIVED_VALUES = {
    "CAC": 3, "TIR": 7, "FINESSE": 3, "ARCANE": -3, "ESQUIVE": 1, "EVASION": 3, "BLOCAGE": 2,
    "ECLAIREUR": 6, "GUIDE": 2, "CHASSEUR": 7, "GUETTEUR": 2, "SURVIE": 1, "SOIN": 1,
    "ARMURE": 2, "VITESSE": 8, "INITIATIVE": 13, "SEUIL_CORRUPTION": 7,
    "RESISTANCE_CORRUPTION": 7, "RESISTANCE_PHYSIQUE": 4, "RESISTANCE_SOCIALE": 7,
    "RESISTANCE_MENTALE": 9, "PERCEPTION": 16,
}  # fmt: skip
