/** The console's two connections, and shorthands for reading and acting on the GM's. */
import type * as P from "@/generated/protocol.ts";
import type { Link } from "@/link.ts";
import type { Table } from "@/live/table.ts";
import { LiveView } from "@/live/view.ts";
import { kindOf } from "@/rolls/registry.ts";
import { characterLabel, charactersOf, seatsOf } from "@/table/select.ts";
import { attempt } from "@/ui/notices.tsx";
import { AutoSessionTable } from "./AutoSessionTable.ts";

export let table: Table;
/** What the server gives the table. The console never works that out from the GM's own view. */
export let publicView: LiveView;

export function connect(link: Link): Table {
  publicView = new LiveView(link, { as: "table" });
  return table = new AutoSessionTable(link, { lobby: true });
}

/** The GM's state, once connected. A component that reads it is redrawn when it changes. */
export const now = (): P.StateView => table.state.value!;

export const npcsOf = (state: P.StateView) => charactersOf(state).filter(({ party }) => !party);

export const playersOf = (state: P.StateView) =>
  seatsOf(state).filter(({ role }) => role === "player");

/** A character's name, told apart from its namesakes. */
export const labelOf = (id?: string | null): string => characterLabel(now(), id) ?? "";

/** A character keeps its `owner` when that seat is removed, but nobody plays it any more. */
export const isPlayed = ({ owner }: P.CharacterView): boolean => !!owner && owner in now().seats;

/** Resolves to the first entry's id, or shows the refusal and resolves to nothing. */
export const send = (command: P.Command) => attempt(table.send(command));

/**
 * Sends the visibility that the button shows, so that the server refuses the roll rather than widen
 * it, and a secret one spends no nonce. Does nothing while another roll awaits its answer.
 */
export const roll = (
  command: P.RollCommand & ({ visibility: P.Visibility } | { request: string }),
) => table.rolling.value > 0 ? Promise.resolve(undefined) : send(command);

/** The server keeps secret whatever involves a hidden character. */
export const involvesHidden = (...ids: (string | null | undefined)[]): boolean =>
  ids.some((id) => now().characters[id ?? ""]?.hidden);

/** The name of a hidden character or track that must be revealed before this roll can be. */
export function stillHidden(roll: P.RollView): string | undefined {
  if (roll.masked) return;
  const { characters, tracks } = now();
  const named = [roll.character, ...kindOf(roll).named(roll)];
  const track = Object.values(tracks).find(({ id }) => named.includes(id));
  if (track && track.visibility !== "public") return track.name;
  return characterLabel(now(), named.find((id) => characters[id ?? ""]?.hidden));
}
