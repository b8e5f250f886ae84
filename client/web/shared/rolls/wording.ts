/** The wording that several kinds of roll share. */
import type * as P from "../generated/protocol.ts";
import { numeral, signed } from "../i18n.ts";
import { codeName, edgeName, gameWords, purposeName } from "../words.ts";

/** Empty parts are left out. */
export const joined = (
  parts: (string | false | 0 | null | undefined)[],
  separator = ", ",
): string => parts.filter(Boolean).join(separator);

export const versus = (what?: string | null): string => what ? gameWords.versus(what) : "";

export const titled = (what: string | null, purpose?: P.Purpose): string =>
  joined([what, purpose && purposeName[purpose]], " · ");

export const edgeText = (edge: P.Edge): string =>
  edge === "plain" ? "" : edgeName[edge].toLowerCase();

export function modifierText({ kind, label, value }: P.ModifierView): string {
  const name = kind === "skill" ? codeName[label as P.Code] ?? label : label || gameWords[kind];
  return `${signed(value)}\u00a0${name}`;
}

/** "vs DC 12", "vs Perception", or nothing where this seat may not know. */
export function difficultyOf({ dc, against }: Pick<P.RequestView, "dc" | "against">): string {
  const number = typeof dc === "number" ? numeral(dc) : "";
  if (against) return versus(joined([codeName[against.defence], number], "\u00a0"));
  return versus(number && gameWords.dc(number));
}
