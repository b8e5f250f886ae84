/** A roll judged again by the rules, as each kind's `judge_again` does in Python. */
import type * as P from "../generated/protocol.ts";
import { DICE, LIMITS } from "../generated/rules.ts";
import { sumOf } from "../rules/sheet.ts";
import { need, same } from "./flaws.ts";

const isNatural = (kept: number) => kept === 1 || kept === 20;

function needFaces(faces: number[], dice: number[]) {
  const fit = faces.every((face, at) => face >= 1 && face <= dice[at]);
  need(fit && faces.length === dice.length, "IMPOSSIBLE_DICE");
}

function keptOf(die: number, { edge, faces }: { edge: P.Edge; faces: number[] }, lowWins = false) {
  need(DICE.includes(die as P.Die), "IMPOSSIBLE_DICE");
  needFaces(faces, edge === "plain" ? [die] : [die, die]);
  return (edge === "disadvantage") !== lowWins ? Math.min(...faces) : Math.max(...faces);
}

function needSum(check: P.TestRoll | P.SideView) {
  const kept = keptOf(20, check);
  need(check.kept === kept && check.total === kept + sumOf(check.modifiers), "WRONG_SUM");
}

/** A DC that this seat may not know is either within reach or not. */
export function fitsItsDc(roll: P.TestRoll, dc: number | null): boolean {
  const [{ kept, total, critical }, succeeds] = [roll, roll.outcome === "success"];
  const follows = roll.naturals_decide && isNatural(kept)
    ? succeeds === (kept === 20)
    : dc === null || succeeds === (total >= dc);
  return follows && critical === (kept === (succeeds ? 20 : 1));
}

function judgeTest(roll: P.TestRoll): boolean {
  needSum(roll);
  if (roll.overruled) return true;
  const { kept, dc, outcome, critical } = roll;
  // A day of travel hides no DC, so a roll of it that shows none has none.
  const hasNone = roll.against ? "characters" in roll.against : "day" in roll;
  need(!outcome === (hasNone && dc === null), "WRONG_VERDICT");
  if (!outcome) {
    need(critical === (roll.naturals_decide && isNatural(kept)), "WRONG_VERDICT");
    return !roll.against; // whom it beats rests on defences out of sight
  }
  need(fitsItsDc(roll, dc), "WRONG_VERDICT");
  return dc !== null;
}

function judgeOpposed(roll: P.OpposedRoll) {
  const { first, second } = roll;
  for (const side of [first, second]) {
    needSum(side);
    need(side.critical === isNatural(side.kept), "WRONG_VERDICT");
    need(roll.physical || side.roll || !side.physical, "IMPOSSIBLE_DICE");
  }
  const lead = first.total - second.total;
  const best = lead === 0 ? roll.attacker : lead > 0 ? "first" : "second";
  need(roll.coin === !best && (roll.overruled || !best || best === roll.outcome), "WRONG_VERDICT");
}

function judgeDamage(roll: P.DamageRoll) {
  const kept = keptOf(roll.die, roll, true);
  need(roll.kept === kept, "WRONG_SUM");
  const severity = kept === 1 ? "critical" : kept <= 3 ? "severe" : "fatigue";
  need(roll.overruled || roll.outcome === severity, "WRONG_VERDICT");
}

/** Where wear ends on reaching the D4, a track on its D4 is spent. */
export const usableDie = (die: number, ends: P.WearRoll["wear_ends"]): number =>
  die === 4 && ends === "at_d4" ? 0 : die;

function judgeWear(roll: P.WearRoll) {
  const { die, wear_ends } = roll;
  const shown = [roll.kept, roll.die_after, roll.outcome];
  if (die === 0) {
    return need(!roll.faces.length && same(shown, [null, 0, "spent"]), "WRONG_VERDICT");
  }
  const kept = keptOf(die, roll);
  const holds = kept > (die === 4 && wear_ends === "d4_on_1" ? 1 : roll.threshold);
  const after = holds ? die : usableDie(DICE[DICE.indexOf(die as P.Die) - 1] ?? 0, wear_ends);
  need(same(shown, [kept, after, holds ? "holds" : after ? "degrades" : "spent"]), "WRONG_VERDICT");
}

function judgeFree({ dice, faces, modifiers, total, dropped, dc, visibility }: P.FreeRoll) {
  need(dc === undefined || visibility === "secret", "WRONG_VERDICT"); // a day's danger roll
  for (const { count, sides, keep, sign } of dice) {
    const fits = keep >= 0 && keep <= count && sides >= 1 && sides <= LIMITS.SIDES;
    need(fits && Math.abs(sign) === 1, "IMPOSSIBLE_DICE");
  }
  need(dice.reduce((sum, { count }) => sum + count, 0) <= LIMITS.DICE, "IMPOSSIBLE_DICE");
  needFaces(faces, dice.flatMap(({ count, sides }) => Array<number>(count).fill(sides)));
  const [places, left] = [[...faces.keys()], [] as number[]];
  let sum = sumOf(modifiers);
  for (const { count, keep, highest, sign } of dice) {
    const best = places.splice(0, count).sort((a, b) => (faces[a] - faces[b]) * (highest ? -1 : 1));
    for (const at of best.slice(0, keep)) sum += sign * faces[at];
    left.push(...best.slice(keep));
  }
  need(total === sum && same(dropped, left.sort((a, b) => a - b)), "WRONG_SUM");
}

/** Throws a Flaw unless the rules give this result. False if its DC is out of sight. */
export function judgeAgain(roll: P.OpenRoll): boolean {
  if (roll.kind === "test") return judgeTest(roll);
  if (roll.kind === "opposed") judgeOpposed(roll);
  else if (roll.kind === "damage") judgeDamage(roll);
  else if (roll.kind === "wear") judgeWear(roll);
  else judgeFree(roll);
  return true;
}
