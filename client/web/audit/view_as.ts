/** The viewpoint that the page shows. Every view sends its requests through `ask`. */
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { SessionSummary, StateView } from "@/generated/protocol.ts";
import type { Call } from "@/http.ts";
import type { Table } from "@/live/table.ts";

export type Query = Call["query"];
export type Ask = <T>(route: string, query?: Query, signal?: AbortSignal) => Promise<T>;

export interface ViewAs {
  table: Table;
  /** The seat that the GM looks as, or "table". Undefined for one's own. */
  as?: string;
  ask: Ask;
  state: StateView;
  sessions: SessionSummary[];
}

export const ViewAsContext = createContext<ViewAs | undefined>(undefined);
export const useViewAs = (): ViewAs => useContext(ViewAsContext)!;
