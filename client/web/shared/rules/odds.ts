import type { Edge } from "../generated/protocol.ts";

/** The exact chance that a test succeeds. */
export function successOdds(bonus: number, dc: number, edge: Edge, naturalsDecide: boolean) {
  const [fewest, most] = naturalsDecide ? [1, 19] : [0, 20];
  const single = Math.min(most, Math.max(fewest, 21 - dc + bonus)) / 20;
  if (edge === "plain") return single;
  return edge === "advantage" ? 1 - (1 - single) ** 2 : single ** 2;
}

/** The size of each die to throw. */
export const diceThrown = (sides: number, edge: Edge): number[] =>
  edge === "plain" ? [sides] : [sides, sides];

/** An edge as a roll command spells it. */
export function edgeFields(edge: Edge): { advantages?: number; disadvantages?: number } {
  return edge === "plain" ? {} : edge === "advantage" ? { advantages: 1 } : { disadvantages: 1 };
}
