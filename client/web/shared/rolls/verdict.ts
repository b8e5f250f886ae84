/** Going away: use narration.ts, wording.ts and kinds/TestRoll.tsx. */
import type * as P from "../generated/protocol.ts";
import { type Cast, narrateRoll } from "./narration.ts";

export { isAttack } from "./kinds/TestRoll.tsx";
export { difficultyOf, modifierText } from "./wording.ts";

export function verdictOf(roll: P.RollView, cast?: Cast) {
  const { verdict, tone } = narrateRoll(roll, cast);
  return { word: verdict, tone };
}
export const rollerOf = (roll: P.RollView, _: unknown, cast?: Cast) => narrateRoll(roll, cast).who;
export const subjectOf = (roll: P.RollView) => narrateRoll(roll).subject;
export const figuresOf = (roll: P.RollView) => narrateRoll(roll).figures;
