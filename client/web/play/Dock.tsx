import { useState } from "preact/hooks";
import { EntryLine } from "@/rolls/Feed.tsx";
import { cardOf, RollCard } from "@/rolls/RollCard.tsx";
import { isRollEntry, standingTest } from "@/rolls/standing.ts";
import { DamageOffer } from "./actions.tsx";
import type { Desk } from "./desk.ts";
import { awaitsDamage, involves } from "./openings.ts";
import { t } from "./words.ts";

/**
 * The player's last roll stays put; what the table has done since passes on one line.
 * With `onlyNew`, it shows nothing until a result lands.
 */
export function Dock({ desk, onlyNew }: { desk: Desk; onlyNew: boolean }) {
  const { table, state, seat, mine, rolls } = desk;
  const last = [...rolls.values()].findLast((standing) => involves(standing, seat.id, mine));
  const landed = last?.latest.id;
  const [known] = useState(landed && table.fresh.value.has(landed) ? undefined : landed);
  if (onlyNew && landed === known) return null;
  const news = table.entries.value.at(-1);
  const isNews = news && !(isRollEntry(news) && news.roll.id === last?.roll.id);
  // After a failed dodge, the last roll is the opposed test, and the hit still stands.
  const opposed = last && !last.roll.masked && last.roll.kind === "opposed" ? last.roll : undefined;
  const cause = opposed ? rolls.get(opposed.first.roll ?? "") : last;
  const attack = cause && standingTest(cause);
  return (
    <section class="dock" aria-label={t.myLastRoll}>
      {isNews && !onlyNew && <EntryLine entry={news} state={state} brief />}
      {last && (
        <RollCard
          key={last.roll.id}
          {...cardOf(last)}
          state={state}
          tick={table.witness.ticks.value[last.roll.id]}
          fresh={table.fresh.value.has(last.latest.id)}
        >
          {attack && awaitsDamage(attack, rolls, mine) && (
            <DamageOffer desk={desk} attack={attack} />
          )}
        </RollCard>
      )}
    </section>
  );
}
