/** What the player has in front of them. */
import { signal } from "@preact/signals";
import type * as P from "@/generated/protocol.ts";
import type { Table } from "@/live/table.ts";
import type { Standing } from "@/rolls/standing.ts";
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

export function dropPlan() {
  plan.value = undefined;
}

export const canRoll = (table: Table): boolean =>
  table.status.value === "live" && table.rolling.value === 0;

/** Clears the way for the result, which may arrive only after a reconnection. */
export function roll(table: Table, command: P.Command) {
  dropPlan();
  if (tab.value === "sheet") tab.value = "roll";
  return attempt(table.send(command));
}
