/** A new roll, derived again from what the seat held just before it: `verifying/deriving.py`. */
import type * as P from "../generated/protocol.ts";
import { ROLLABLE } from "../generated/rules.ts";
import { valueOf } from "../rules/sheet.ts";
import { type Finding, need, same } from "./flaws.ts";
import type { Held, Sheet } from "./held.ts";
import { usableDie } from "./verdicts.ts";

type Check = P.TestRoll | P.SideView;

/** `sentBy` is the sender's role, if known. An `opened` roll is as the table would see it. */
export function deriveAgain(
  held: Held,
  roll: P.OpenRoll,
  sentBy: P.Role | undefined,
  opened: boolean,
): Finding[] {
  const found = checksOf(roll).flatMap(([, check]) => checkModifiers(held, check, mayBeText(roll)));
  if (roll.kind === "free") return checkModifiers(held, roll, true);
  if (roll.kind === "wear") return checkTrack(held, roll);
  if (roll.kind !== "test") return found;
  checkWeapon(held, roll);
  return [...found, ...checkRequest(held, roll), ...checkDc(held, roll, sentBy, opened)];
}

/** Each D20 that the roll throws itself: by side, or under "" for a test. */
export function checksOf(roll: P.OpenRoll): [P.Side | "", Check][] {
  if (roll.kind !== "opposed") return roll.kind === "test" ? [["", roll]] : [];
  return (["first", "second"] as const).filter((side) => !roll[side].roll)
    .map((side) => [side, roll[side]]);
}

/** `using` is the skill chosen for an EVASION, which an override ignores. */
export const score = (sheet: Sheet, code: string, using?: P.EscapeSkill | null): number =>
  valueOf(
    sheet,
    using && code === "EVASION" && !(code in sheet.overrides) ? using : code as P.Code,
  );

/** A record does not say which skill an EVASION used. */
export const scores = (sheet: Sheet, code: string): number[] =>
  ([null, "DEX", "FOR"] as const).map((using) => score(sheet, code, using));

export function alwaysOn(sheet: Sheet, codes: string[]): P.ModifierView[] {
  const of = (kind: P.ModifierView["kind"], traits: P.TraitView[]) =>
    traits.filter(({ always, skills }) =>
      always && (!skills.length || skills.some((skill) => codes.includes(skill)))
    ).map(({ label, value }) => ({ kind, label, value }));
  return [...of("talent", sheet.talents), ...of("circumstance", sheet.conditions)];
}

export const skillsIn = (modifiers: P.ModifierView[]) =>
  modifiers.filter(({ kind }) => kind === "skill");

/** Typed text names no weapon, spell or side, and has a defence only from a request. */
const mayBeText = (roll: P.OpenRoll) =>
  !["weapon", "spell", "first"].some((key) => key in roll) &&
  (!("against" in roll) || "request" in roll);

/** One finding for each. A free roll takes no talent or condition. */
function checkModifiers(held: Held, thrown: Check | P.FreeRoll, mayBeTyped: boolean): Finding[] {
  const { character, modifiers } = thrown;
  const skills = skillsIn(modifiers);
  const codes = skills.map(({ label }) => label);
  need(codes.every((code) => character && ROLLABLE.includes(code as P.Rollable)), "WRONG_SKILL");
  need(!("skill" in thrown) || same(thrown.skill, codes[0]), "WRONG_SKILL");
  const sheet = held.sheets[character ?? ""];
  if (!sheet) return modifiers.map(() => character ? "Unproved.NO_SHEET" : "Unproved.TYPED");
  const typed = new Set(modifiers);
  for (const skill of skills) {
    const possible = scores(sheet, skill.label);
    if (possible.includes(skill.value)) typed.delete(skill);
    else need(mayBeTyped && possible.includes(-skill.value), "WRONG_SKILL"); // "d20 - FOR" subtracts it
  }
  for (const trait of "skill" in thrown ? alwaysOn(sheet, codes) : []) {
    need(typed.delete([...typed].find((each) => same(each, trait))!), "WRONG_TRAIT");
  }
  return modifiers.map((each) => typed.has(each) ? "Unproved.TYPED" : "Checked.MODIFIERS");
}

function checkWeapon(held: Held, { character, weapon, spell, skill }: P.TestRoll) {
  const sheet = held.sheets[character ?? ""];
  if (!sheet) return;
  const isAmong = (name: string, known: { name: string; die?: number | null }[] = []) =>
    known.some((each) => each.name === name && same(each.die, weapon?.die));
  if (spell !== undefined) need(isAmong(spell, sheet.spells) && skill === "ARCANE", "WRONG_WEAPON");
  else if (weapon) need(isAmong(weapon.name, sheet.weapons), "WRONG_WEAPON");
}

function checkTrack(held: Held, roll: P.WearRoll): Finding[] {
  const track = held.tracks[roll.track];
  if (!track) return ["Unproved.NO_TRACK"];
  const die = usableDie(track.die, roll.wear_ends);
  need(roll.die === die && roll.threshold === track.threshold, "WRONG_DIE");
  return ["Checked.TRACKS"];
}

/** Both show theirs even when masked. An answer that was turned blind may never be revealed. */
export const hasTheVisibilityOf = (request: P.RequestView | undefined, answer: P.RollView) =>
  !request || request.visibility === answer.visibility;

function checkRequest(held: Held, roll: P.TestRoll): Finding[] {
  if (roll.request === undefined) return [];
  const request = held.requests[roll.request];
  need(!request || request.awaited.includes(roll.character!), "NOT_AS_REQUESTED");
  need(!request || roll.day === request.day, "NOT_AS_REQUESTED");
  need(hasTheVisibilityOf(request, roll), "NOT_AS_REQUESTED");
  if (!request || request.masked) return ["Unproved.NO_REQUEST"];
  const terms = ({ skill, against }: P.RequestView | P.TestRoll) =>
    [skill, against?.defence, against?.character].map((term) => term ?? null);
  need(same(terms(roll), terms(request)), "NOT_AS_REQUESTED");
  if (request.against) return []; // a defence is read when each one rolls
  // Only the GM holds a hidden DC, and never needs an opening to read a roll.
  need(same(roll.dc, request.dc) && !roll.hide_dc === !request.hide_dc, "NOT_AS_REQUESTED");
  return roll.dc === null ? [] : ["Checked.DCS"];
}

function checkDc(
  held: Held,
  { against, dc, hide_dc, request }: P.TestRoll,
  sentBy: P.Role | undefined,
  opened: boolean,
): Finding[] {
  const mayHide = sentBy !== "player" || request !== undefined;
  need(mayHide || (!hide_dc && (against || dc !== null)), "DC_HIDDEN");
  if (!against) return [];
  need(mayHide || !against.characters, "DC_HIDDEN");
  const target = held.sheets[against.character ?? ""];
  if (dc === null) {
    need(mayHide || opened || !target, "DC_HIDDEN");
    return [];
  }
  if (!target) return ["Unproved.NO_SHEET"];
  need(dc === target.derived[against.defence], "WRONG_DEFENCE");
  return ["Checked.DCS"];
}
