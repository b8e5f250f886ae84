/** The server searches names and labels, so a verdict among the words typed becomes a filter. */
import { fold } from "@/i18n.ts";
import { criticalName, outcomeName, severityName } from "@/words.ts";

export interface Verdict {
  name: string;
  filters: { outcome: string; highlight?: "critical" };
  /** The words that are left to search for. */
  rest: string;
}

const wordsOf = (text: string) => text.trim().split(/\s+/);
const isWord = (sought: string, typed = "") => [sought, `${sought}s`].includes(fold(typed));

export function verdictIn(typed: string): Verdict | undefined {
  const words = wordsOf(typed);
  // "Critical failure" comes before "failure", which it contains.
  const known = [
    ...Object.entries(criticalName).map(([outcome, name]) => ({
      name,
      filters: { outcome, highlight: "critical" as const },
    })),
    ...Object.entries({ ...severityName, ...outcomeName })
      .map(([outcome, name]) => ({ name, filters: { outcome } })),
  ];
  for (const verdict of known) {
    const phrase = wordsOf(fold(verdict.name));
    const start = words.findIndex((_, place) =>
      phrase.every((sought, offset) => isWord(sought, words[place + offset]))
    );
    if (start >= 0) return { ...verdict, rest: words.toSpliced(start, phrase.length).join(" ") };
  }
}
