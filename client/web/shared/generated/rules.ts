// Written by tools/generate.py. Do not edit.
import type * as P from "./protocol.ts";
export const SKILLS: P.Skill[] = ["REF", "FOR", "DEX", "CON", "SAV", "OBS", "VOL", "RUS", "VIG", "CHA", "MAN", "INT", "PER", "HUM"];
export const SKILL_GROUPS: Record<"physical" | "mental" | "social", P.Skill[]> = {"physical": ["REF", "FOR", "DEX", "CON"], "mental": ["SAV", "OBS", "VOL", "RUS", "VIG"], "social": ["CHA", "MAN", "INT", "PER", "HUM"]};
export const DERIVED: P.Derived[] = ["CAC", "TIR", "FINESSE", "ARCANE", "ESQUIVE", "EVASION", "BLOCAGE", "ECLAIREUR", "GUIDE", "CHASSEUR", "GUETTEUR", "SURVIE", "SOIN", "ARMURE", "VITESSE", "INITIATIVE", "SEUIL_CORRUPTION", "RESISTANCE_CORRUPTION", "RESISTANCE_PHYSIQUE", "RESISTANCE_SOCIALE", "RESISTANCE_MENTALE", "PERCEPTION"];
export const ROLLABLE: P.Rollable[] = ["REF", "FOR", "DEX", "CON", "SAV", "OBS", "VOL", "RUS", "VIG", "CHA", "MAN", "INT", "PER", "HUM", "CAC", "TIR", "FINESSE", "ARCANE", "ESQUIVE", "EVASION", "BLOCAGE", "ECLAIREUR", "GUIDE", "CHASSEUR", "GUETTEUR", "SURVIE", "SOIN"];
export const DEFENCES: P.Defence[] = ["RESISTANCE_PHYSIQUE", "RESISTANCE_SOCIALE", "RESISTANCE_MENTALE", "PERCEPTION"];
export const SUMS: Partial<Record<P.Derived, [base: number, skills: P.Skill[]]>> = {"CAC": [0, ["FOR", "REF"]], "TIR": [0, ["DEX", "OBS"]], "FINESSE": [0, ["DEX", "RUS"]], "ARCANE": [0, ["VOL"]], "ESQUIVE": [0, ["REF"]], "ECLAIREUR": [0, ["OBS", "VIG"]], "GUIDE": [0, ["OBS", "SAV"]], "CHASSEUR": [0, ["OBS", "DEX"]], "GUETTEUR": [0, ["VIG"]], "SURVIE": [0, ["SAV", "DEX"]], "SOIN": [0, ["SAV", "DEX"]], "INITIATIVE": [10, ["REF", "VIG"]], "SEUIL_CORRUPTION": [10, ["VOL"]], "RESISTANCE_CORRUPTION": [10, ["VOL"]], "RESISTANCE_SOCIALE": [10, ["VOL", "RUS"]], "RESISTANCE_MENTALE": [10, ["VOL", "VIG"]], "PERCEPTION": [10, ["OBS", "VIG"]]};
export const SECOND_NAME: Partial<Record<P.Derived, P.Derived>> = {"SEUIL_CORRUPTION": "RESISTANCE_CORRUPTION", "RESISTANCE_CORRUPTION": "SEUIL_CORRUPTION"};
export const HUMAN_SKILL_LIMIT: number = 4;
export const SKILL_LIMIT: number = 20;
export const BASE_SPEED: number = 10;
export const DICE: P.Die[] = [4, 6, 8, 10, 12, 20];
export const DEFAULT_THRESHOLD: number = 3;
export const DEFAULT_SETTINGS: P.SettingsView = {"default_dc": 12, "dc_presets": [6, 9, 12, 15, 18, 21], "naturals_decide": true, "physical_resistance_base": 5, "wear_ends": "below_d4", "corruption_resets": false};
export const PURPOSE_VISIBILITY: Record<P.Purpose, P.Visibility> = {"danger": "secret", "diversion": "blind", "knowledge": "blind", "stealth": "blind", "information": "blind", "intentions": "blind"};
export const ROLL_COMMANDS: string[] = ["roll.test", "roll.opposed", "roll.damage", "roll.wear", "roll.text"];
export const GM_ONLY: string[] = ["note", "hide_dc", "beats"];
export const LIMITS = {"COMMAND_BYTES": 65536, "IMPORT_BYTES": 1048576, "IMPORT_UNPACKED_BYTES": 20971520, "IMPORT_SHEETS": 500, "NAME_LENGTH": 100, "LABEL_LENGTH": 300, "NOTE_LENGTH": 2000, "DICE": 100, "SIDES": 1000, "MODIFIERS": 32, "MODIFIER_VALUE": 1000, "NUMBER": 100000, "DC_PRESETS": 12, "BATCH": 100, "GROUP": 200, "SHEET_ITEMS": 30, "PAGE": 200, "PAGE_MAX": 1000, "RESUME_ENTRIES": 1000, "WELCOME_ENTRIES": 50, "HELLO_SECONDS": 10};
