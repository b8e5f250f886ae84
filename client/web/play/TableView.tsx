/** What the display shows, for a player who cannot see it. */
import type { CharacterView } from "@/generated/protocol.ts";
import { LiveFeed } from "@/rolls/Feed.tsx";
import { type Standing, standingTest } from "@/rolls/standing.ts";
import { RequestCard } from "@/table/RequestCard.tsx";
import { Combatants } from "@/table/TurnOrder.tsx";
import { Section } from "@/ui/controls.tsx";
import { DamageOffer, Reactions } from "./actions.tsx";
import { type Desk, plan } from "./desk.ts";
import { awaitsDamage, awaitsReaction, involves } from "./openings.ts";
import { t } from "./words.ts";

export function TableView({ desk, sheet }: { desk: Desk; sheet?: CharacterView }) {
  const { table, state, seat, mine, rolls } = desk;
  const lastTest = [...rolls.values()].map(standingTest).findLast(Boolean);

  function actions(standing: Standing) {
    const test = standingTest(standing);
    if (!test) return null;
    if (awaitsDamage(test, rolls, mine)) return <DamageOffer desk={desk} attack={test} />;
    if (awaitsReaction(test, rolls, mine)) return <Reactions desk={desk} attack={test} />;
    if (!sheet || test !== lastTest || involves(standing, seat.id, mine)) return null;
    return (
      <button
        type="button"
        onClick={() => plan.value = { kind: "test", character: sheet.id, opposing: test }}
      >
        {t.oppose}
      </button>
    );
  }

  return (
    <>
      {Object.values(state.requests).map((request) => (
        <RequestCard
          key={request.id}
          request={request}
          state={state}
          entries={table.entries.value}
          fresh={table.fresh.value}
        />
      ))}
      <Combatants state={state} />
      <Section title={t.feed}>
        <LiveFeed table={table} actions={actions} />
      </Section>
    </>
  );
}
