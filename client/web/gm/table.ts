/** The one table that this page runs. */
import type * as P from "@/generated/protocol.ts";
import type { Link } from "@/link.ts";
import type { Table } from "@/live/table.ts";
import type { NewRoll } from "@/proof/asking.ts";
import { charactersOf } from "@/table/select.ts";
import { attempt } from "@/ui/notices.tsx";
import { SessionTable } from "./SessionTable.ts";

export let table: Table;

export function sit(link: Link): Table {
  return table = new SessionTable(link, { lobby: true });
}

/** For what is drawn after the welcome. Read it while rendering, and the component follows it. */
export const now = (): P.StateView => table.state.value!;

export const npcsOf = (state: P.StateView) => charactersOf(state).filter(({ party }) => !party);

export const playersOf = (state: P.StateView) =>
  Object.values(state.seats).filter(({ role }) => role === "player");

/** Resolves to the first entry's id, or shows the refusal and resolves to nothing. */
export const send = (command: P.Command) => attempt(table.send(command));

/**
 * A roll states the visibility that its button shows, so the server refuses it sooner than widen
 * it, and a secret one spends no nonce. While a die is in the air, nothing more is rolled.
 */
export const roll = (command: NewRoll & ({ visibility: P.Visibility } | { request: string })) =>
  table.rolling.value > 0 ? Promise.resolve(undefined) : send(command);

/** The server keeps secret whatever involves a hidden character. */
export const involvesHidden = (...ids: (string | null | undefined)[]): boolean =>
  ids.some((id) => now().characters[id ?? ""]?.hidden);

/** What the table does not see yet, and must before this roll can be revealed. */
export function stillHidden(roll: P.RollView): string | undefined {
  if (roll.masked) return;
  const { characters, tracks } = now();
  if (roll.kind === "wear" && tracks[roll.track].visibility !== "public") return roll.track_name;
  const involved = [
    roll.character,
    roll.kind === "opposed" && roll.second.character,
    roll.kind === "damage" && roll.target,
    ...roll.kind === "test" ? [roll.against?.character, ...roll.against?.characters ?? []] : [],
  ];
  return involved.map((id) => characters[id || ""]).find((character) => character?.hidden)?.name;
}
