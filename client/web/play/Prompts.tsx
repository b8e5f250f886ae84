/** What the table is waiting for, above whichever view is open. */
import { useRef, useState } from "preact/hooks";
import { Odds, RollButton } from "@/compose/pieces.tsx";
import type * as P from "@/generated/protocol.ts";
import { signed } from "@/i18n.ts";
import { standingTest } from "@/rolls/standing.ts";
import { successOdds } from "@/rules/odds.ts";
import { bonusOf } from "@/rules/sheet.ts";
import { recall, remember } from "@/storage.ts";
import { RequestTitle } from "@/table/RequestCard.tsx";
import { IconButton } from "@/ui/controls.tsx";
import { codeName } from "@/words.ts";
import { Reactions } from "./actions.tsx";
import { canRoll, type Desk, type Plan, plan, rollOrRead } from "./desk.ts";
import { awaitsReaction } from "./openings.ts";
import { t } from "./words.ts";

/** An older attack is still answered from the chronicle, but no longer asks for attention. */
const RECENT_ENTRIES = 24;

function Answer(
  { desk, request, sheet }: { desk: Desk; request: P.RequestView; sheet: P.CharacterView },
) {
  const skill = request.skill!;
  const bonus = bonusOf(sheet, skill);
  const what = `${codeName[skill]} ${signed(bonus)}`;
  const answer = { character: sheet.id, request: request.id };
  const planned: Plan = { kind: "test", skill, ...answer };
  const { naturals_decide } = desk.state.campaign.settings;
  return (
    <>
      {typeof request.dc === "number" && (
        <Odds chance={successOdds(bonus, request.dc, "plain", naturals_decide)} />
      )}
      <div class="offer">
        <RollButton
          label={desk.mine.length > 1 ? `${sheet.name} · ${what}` : t.roll(what)}
          visibility={request.visibility}
          role="player"
          disabled={!canRoll(desk.table)}
          onClick={() =>
            rollOrRead(desk, request.visibility, { type: "roll.test", ...answer }, planned)}
        />
        <IconButton
          icon="options"
          label={t.optionsFor(codeName[skill])}
          onClick={() => plan.value = planned}
        />
      </div>
    </>
  );
}

/** The oldest blow that is unanswered, and its place among those that came together. */
function useAttack({ table, rolls, mine }: Desk) {
  const [dismissed, setDismissed] = useState(() => recall<string[]>("blows") ?? []);
  const recent = table.entries.value.slice(-RECENT_ENTRIES);
  const lull = recent.findLastIndex(({ type }) =>
    type === "fight.ended" || type === "session.ended"
  );
  const waiting = recent.slice(lull + 1)
    .flatMap(({ id }) => rolls.has(id) && standingTest(rolls.get(id)!) || [])
    .filter((test) => !dismissed.includes(test.id) && awaitsReaction(test, rolls, mine));
  const volley = useRef(new Set<string>());
  if (waiting.length === 0) volley.current.clear();
  waiting.forEach(({ id }) => volley.current.add(id));
  const count = volley.current.size;
  function dismiss(id: string) {
    const all = [...dismissed, id].slice(-RECENT_ENTRIES);
    remember("blows", all);
    setDismissed(all);
  }
  return { attack: waiting.at(0), place: count - waiting.length + 1, count, dismiss };
}

export function Prompts({ desk }: { desk: Desk }) {
  const { attack, place, count, dismiss } = useAttack(desk);
  const asked = Object.values(desk.state.requests).flatMap((request) => {
    const sheets = desk.mine.filter(({ id }) => request.awaited.includes(id));
    return sheets.length && request.skill ? { request, sheets } : [];
  });
  if (!attack && asked.length === 0) return null;
  return (
    <section class="prompts stack" aria-label={t.forYou}>
      {asked.map(({ request, sheets }) => (
        <article key={request.id} class="request">
          <RequestTitle request={request} />
          {sheets.map((sheet) => (
            <Answer key={sheet.id} desk={desk} request={request} sheet={sheet} />
          ))}
        </article>
      ))}
      {attack && (
        <article class="request attack">
          {count > 1 && <small class="eyebrow">{t.blow(place, count)}</small>}
          <p>
            {t.attacked(
              attack.character_name ?? "D20",
              attack.against!.character_name!,
              attack.total,
            )}
          </p>
          <div class="cluster">
            <Reactions desk={desk} attack={attack} />
            <button
              type="button"
              class="quiet"
              onClick={() => dismiss(attack.id)}
            >
              {t.dismiss}
            </button>
          </div>
          <small class="hint">{t.takeIt}</small>
        </article>
      )}
    </section>
  );
}
