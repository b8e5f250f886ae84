import { useMemo } from "preact/hooks";
import { AnyCard, type Card, cardId, isBlow } from "@/blows/cards.tsx";
import type { Entry } from "@/generated/protocol.ts";
import { EntryLine } from "@/rolls/Feed.tsx";
import { isRollEntry } from "@/rolls/standing.ts";
import { DamageOffer } from "./blows.tsx";
import { type NoResult, noResult, PendingRoll } from "./PendingRoll.tsx";
import { owns, type Player, senderOf, tookPart } from "./player.ts";
import { t } from "./words.ts";

interface Result {
  card?: Card;
  /** A later roll that has no result. An earlier one must not pass for it. */
  missing?: NoResult;
}

/**
 * The card of the player's last roll, or of the last hit that they took.
 * On any tab but the dice, there is none until a new result lands.
 */
export function useLastResult(player: Player, tab: string): Result {
  const { table, cards } = player;
  function isOwn(entry: Entry) {
    if (!cards.replacing(entry)) return false;
    if (isRollEntry(entry)) return tookPart(player, cards.rolls.get(entry.roll.id)!);
    return entry.type === "blow.taken" && owns(player, entry.character);
  }
  const entries = table.entries.value;
  const own = entries.findLast(isOwn);
  const card = own && cards.about(own);
  const landed = card && entries.findLast((entry) => cards.about(entry) === card)?.id;
  const known = useMemo(() => landed && table.fresh.value.has(landed) ? undefined : landed, [tab]);
  const missing = noResult(player, own);
  const knownFailure = useMemo(() => table.failedRoll.peek(), [tab]);
  const isOld = tab !== "roll" &&
    (missing
      ? missing.stage === "failed" && table.failedRoll.value === knownFailure
      : landed === known);
  return isOld ? {} : missing ? { missing } : { card };
}

interface Props extends Result {
  player: Player;
  /** Adds a line for what the table has done since. */
  news: boolean;
}

export function LastResult({ player, card, missing, news }: Props) {
  const { table, state, cards } = player;
  if (!card && !missing && !news) return null;
  const entry = table.entries.value.at(-1);
  // The line could be the earlier result too.
  const isNews = news && entry && !missing && !(card && cards.about(entry) === card);
  const blow = card && isBlow(card) && card.view;
  // With no tick and no word, it would pass for a roll of the player's that went unchecked.
  const sender = card && !isBlow(card) && senderOf(card);
  const isByTheGm = sender && state.seats[sender]?.role === "gm";
  return (
    <section class="dock" aria-label={t.myLastRoll}>
      {isNews && <EntryLine entry={entry} state={state} brief />}
      {missing && <PendingRoll state={state} {...missing} />}
      {card && (
        <AnyCard
          key={cardId(card)}
          card={card}
          state={state}
          ticks={table.witness.ticks.value}
          fresh={table.fresh.value}
        >
          {isByTheGm
            ? <small class="hint">{t.byTheGm}</small>
            : blow && blow.open.includes("damage") && <DamageOffer player={player} blow={blow} />}
        </AnyCard>
      )}
    </section>
  );
}
