/** What a session is summed up by, in the chronicle and the console's recap. */
import { type Pair, strings } from "../i18n.ts";

/** French keeps the singular for zero. */
const counted = (one: Pair, many: Pair) => (count: number): Pair => [
  (count === 1 ? one : many)[0],
  (count < 2 ? one : many)[1],
];

export const tallyName = strings({
  rolls: counted(["Roll", "Jet"], ["Rolls", "Jets"]),
  criticals: counted(["Critical", "Critique"], ["Criticals", "Critiques"]),
  // Fatigue counts too, so these are not all wounds.
  wounds: counted(["Hit taken", "Coup subi"], ["Hits taken", "Coups subis"]),
  worn: counted(["Worn", "Usure"], ["Worn", "Usures"]),
  corrected: counted(["Corrected", "Corrigé"], ["Corrected", "Corrigés"]),
});

export const TALLIES = Object.keys(tallyName) as (keyof typeof tallyName)[];
