/** Whose eyes the page reads through. Every view asks the server by way of it. */
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { SessionSummary, StateView } from "@/generated/protocol.ts";
import type { Call } from "@/http.ts";
import type { Table } from "@/live/table.ts";

export type Query = Call["query"];
export type Ask = <T>(route: string, query?: Query, signal?: AbortSignal) => Promise<T>;

export interface Lens {
  table: Table;
  /** The seat that the GM looks as, if not their own. */
  as?: string;
  ask: Ask;
  state: StateView;
  sessions: SessionSummary[];
}

export const LensContext = createContext<Lens | undefined>(undefined);
export const useLens = (): Lens => useContext(LensContext)!;
