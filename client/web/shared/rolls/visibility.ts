import type * as P from "../generated/protocol.ts";

const WIDEST_FIRST: P.Visibility[] = ["public", "private", "blind", "secret"];

export const isWider = (one: P.Visibility, other: P.Visibility): boolean =>
  WIDEST_FIRST.indexOf(one) < WIDEST_FIRST.indexOf(other);

export const narrowest = (one: P.Visibility, other: P.Visibility): P.Visibility =>
  isWider(one, other) ? other : one;

/** Public once revealed. A roll that cites this one can be no wider. */
export const effectiveVisibility = (roll: P.RollView): P.Visibility =>
  !roll.masked && roll.revealed ? "public" : roll.visibility;

export const isPublic = (roll: P.RollView): boolean => effectiveVisibility(roll) === "public";
