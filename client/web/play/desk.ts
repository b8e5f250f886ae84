/** What the player has in front of them. */
import { batch, signal } from "@preact/signals";
import type * as P from "@/generated/protocol.ts";
import type { Table } from "@/live/table.ts";
import type { Standing } from "@/rolls/standing.ts";
import { recall, remember } from "@/storage.ts";
import { attempt } from "@/ui/notices.tsx";

export interface Desk {
  table: Table;
  state: P.StateView;
  seat: P.SeatView;
  /** This seat's characters. */
  mine: P.CharacterView[];
  rolls: Map<string, Standing>;
}

export interface TestPlan {
  kind: "test";
  character: string;
  /** With none, the player picks one. */
  skill?: P.Rollable;
  weapon?: string;
  request?: string;
  /** A test already made, to set this one against. */
  opposing?: P.TestRoll;
}

export interface DamagePlan {
  kind: "damage";
  character?: string;
  attack?: P.TestRoll;
}

export type Plan = TestPlan | DamagePlan | { kind: "wear"; track: string } | {
  kind: "typed";
  character?: string;
};

export const tab = signal<"roll" | "sheet" | "table">("roll");

/** The roll being put together. Its choices end with it, so that none sticks to the next. */
export const plan = signal<Plan>();

/** Who the player wants to see it, where that is theirs to say. */
export const chosenVisibility = signal<P.Visibility>("public");

export function dropPlan() {
  batch(() => {
    plan.value = undefined;
    chosenVisibility.value = "public";
  });
}

export const canRoll = (table: Table): boolean =>
  table.status.value === "live" && table.rolling.value === 0;

/** Clears the way for the result, which may arrive only after a reconnection. */
export function roll(table: Table, command: P.Command) {
  dropPlan();
  return attempt(table.send(command));
}

export const mayReadDice = (seat: P.SeatView, seen: P.Visibility): boolean =>
  seat.physical_dice && seen !== "blind";

/** Unlike a plan's choices, the dice in hand stay from one roll to the next. */
export const holdsDice = (seat: P.SeatView): boolean => !!recall(`physical.${seat.id}`);
export const holdDice = (seat: P.SeatView, on: boolean) => remember(`physical.${seat.id}`, on);

/** A roll of one tap, unless the player has a face to enter. */
export function rollOrRead(desk: Desk, seen: P.Visibility, command: P.Command, planned: Plan) {
  if (mayReadDice(desk.seat, seen) && holdsDice(desk.seat)) plan.value = planned;
  else roll(desk.table, command);
}
