/** Sheet values as one types. Tests compare them with the Python rules'. */
import type * as P from "../generated/protocol.ts";
import { BASE_SPEED, SECOND_NAME, SKILL_GROUPS, SUMS } from "../generated/rules.ts";

type Overrides = Partial<Record<P.Derived, number>>;

export const ROLL_GROUPS = {
  ...SKILL_GROUPS,
  combat: ["CAC", "TIR", "FINESSE", "ARCANE"],
  reaction: ["ESQUIVE", "BLOCAGE", "EVASION"],
  exploration: ["ECLAIREUR", "GUIDE", "CHASSEUR", "GUETTEUR", "SURVIE", "SOIN"],
} satisfies Record<string, P.Rollable[]>;

/** Object.entries, for a record whose keys are known. */
export const entriesOf = Object.entries as <K extends string, V>(
  record: Partial<Record<K, V>>,
) => [K, V][];

export function derive(
  { skills = {}, armour = 0, overrides = {} }: Pick<P.SheetView, "skills" | "armour" | "overrides">,
  settings: Pick<P.SettingsView, "physical_resistance_base">,
): Record<P.Derived, number> {
  const score = (skill: P.Skill) => skills[skill] ?? 0;
  const worn = overrides.ARMURE ?? armour;
  const values: Overrides = {
    EVASION: Math.max(score("DEX"), score("FOR")),
    ARMURE: worn,
    BLOCAGE: worn,
    VITESSE: Math.max(0, BASE_SPEED - worn),
    RESISTANCE_PHYSIQUE: settings.physical_resistance_base + score("CON"),
  };
  for (const [code, [base, terms]] of entriesOf(SUMS)) {
    values[code] = terms.reduce((sum, skill) => sum + score(skill), base);
  }
  for (const [code, value] of entriesOf(overrides)) {
    values[code] = values[SECOND_NAME[code] ?? code] = value;
  }
  return values as Record<P.Derived, number>;
}

export function valueOf(sheet: P.SheetView, code: P.Code): number {
  return sheet.derived?.[code as P.Derived] ?? sheet.skills?.[code as P.Skill] ?? 0;
}

/** A talent or a condition, with the kind of modifier that it makes. */
export type Trait = P.TraitView & Pick<P.ModifierInput, "kind">;

export function traitsFor(sheet: P.SheetView, skill: P.Rollable): Trait[] {
  const traits: Trait[] = [
    ...(sheet.talents ?? []).map((trait) => ({ ...trait, kind: "talent" as const })),
    ...(sheet.conditions ?? []).map((trait) => ({ ...trait, kind: "circumstance" as const })),
  ];
  return traits.filter(({ skills }) => !skills.length || skills.includes(skill));
}

export const sumOf = (terms: { value: number }[]): number =>
  terms.reduce((sum, { value }) => sum + value, 0);

/** What the server adds to the die by itself: the skill, and the traits that are always on. */
export function bonusOf(sheet: P.SheetView, skill: P.Rollable, using?: P.EscapeSkill): number {
  const read = using && sheet.overrides?.EVASION === undefined ? using : skill;
  return valueOf(sheet, read) + sumOf(traitsFor(sheet, skill).filter((t) => t.always));
}
