/** The one table that this page runs. */
import type * as P from "@/generated/protocol.ts";
import type { Link } from "@/link.ts";
import { type NewRoll, Table } from "@/live/table.ts";
import { charactersOf } from "@/table/select.ts";
import { attempt } from "@/ui/notices.tsx";

export let table: Table;

export function sit(link: Link): Table {
  return table = new Table(link, { lobby: true });
}

/** For what is drawn after the welcome. Read it while rendering, and the component follows it. */
export const now = (): P.StateView => table.state.value!;

export const npcsOf = (state: P.StateView) => charactersOf(state).filter(({ party }) => !party);

/** Resolves to the first entry's id, or shows the refusal and resolves to nothing. */
export const send = (command: P.Command) => attempt(table.send(command));

/** A second tap, while the first die is in the air, rolls nothing. */
export const roll = (command: NewRoll) =>
  table.rolling.value > 0 ? Promise.resolve(undefined) : send(command);

/** The server keeps secret whatever involves a hidden character. */
export const involvesHidden = (...ids: (string | null | undefined)[]): boolean =>
  ids.some((id) => now().characters[id ?? ""]?.hidden);
