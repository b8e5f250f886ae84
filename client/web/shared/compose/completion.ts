import { ROLLABLE } from "../generated/rules.ts";
import { fold, strings } from "../i18n.ts";
import { codeName } from "../words.ts";

const OFFERED = 5;

const t = strings({
  keywords: ["advantage disadvantage damage wear DC", "avantage désavantage dégâts usure DC"],
});

interface Completion {
  word: string;
  hint?: string;
  /** The whole line, once completed. */
  text: string;
}

/** Ways to finish the last word of a typed roll, or the name of a track after "wear". */
export function completions(text: string, tracks: string[]): Completion[] {
  if (text.includes("#")) return [];
  const track = /(?:^|\s)(?:wear|usure)\s+(.*)$/i.exec(text)?.[1];
  const begun = track ?? /\p{L}*$/u.exec(text)![0];
  const before = text.slice(0, text.length - begun.length);
  // After a digit or a slash, letters belong to a die or a prefix.
  if (track === undefined && (!begun || /[\d/]$/.test(before))) return [];
  const words: Omit<Completion, "text">[] = track !== undefined
    ? tracks.map((word) => ({ word }))
    : [
      ...ROLLABLE.map((word) => ({ word, hint: codeName[word] })),
      ...t.keywords.split(" ").map((word) => ({ word })),
    ];
  const start = fold(begun);
  return words
    .filter(({ word }) => fold(word) !== start)
    .filter(({ word, hint = word }) => fold(word).startsWith(start) || fold(hint).startsWith(start))
    .slice(0, OFFERED)
    .map((found) => ({ ...found, text: `${before}${found.word} ` }));
}
