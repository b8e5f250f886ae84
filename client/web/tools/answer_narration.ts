/** Narrates seats' feeds, given as JSON on standard input, for a test to compare with Python's. */
import type * as P from "@/generated/protocol.ts";
import { language } from "@/i18n.ts";
import type { Cast } from "@/rolls/cast.ts";
import { narrateRoll } from "@/rolls/narration.ts";
import { entrySentence } from "@/rolls/sentences.ts";
import { isRollEntry, standings } from "@/rolls/standing.ts";

type Feed = { entry: P.Entry; cast: Cast }[];

function narrate(feed: Feed) {
  const held: P.Entry[] = [];
  return feed.map(({ entry, cast }) => {
    held.push(entry);
    const standing = isRollEntry(entry) && standings(held).get(entry.roll.id);
    const roll = standing ? narrateRoll(standing.roll, cast, standing.history) : null;
    return { sentence: entrySentence(entry, cast, held), roll };
  });
}

const feeds: Feed[] = await new Response(Deno.stdin.readable).json();
const told = (["en", "fr"] as const).map((chosen) => {
  language.value = chosen;
  return [chosen, feeds.map(narrate)];
});
console.log(JSON.stringify(Object.fromEntries(told)));
