import type { Cards } from "@/blows/cards.tsx";
import type * as P from "@/generated/protocol.ts";
import type { Table } from "@/live/table.ts";
import { type Standing, standingTest } from "@/rolls/standing.ts";
import { characterLabel } from "@/table/select.ts";
import type { TestPlan } from "./plan.ts";
import { t } from "./words.ts";

/** What every part of the player's page is drawn from. */
export interface Player {
  table: Table;
  state: P.StateView;
  seat: P.SeatView;
  /** This seat's characters. */
  mine: P.CharacterView[];
  /** The rolls and blows among the entries that the page holds. */
  cards: Cards;
}

export const owns = ({ mine }: Player, character?: string | null): boolean =>
  mine.some(({ id }) => id === character);

export const senderOf = ({ roll, anchor }: Standing) => roll.masked ? anchor.seat : roll.seat;

/** Whether this seat sent the roll, or one of its characters threw a die in it. */
export function tookPart(player: Player, standing: Standing): boolean {
  const { roll } = standing;
  const second = !roll.masked && roll.kind === "opposed" ? roll.second.character : null;
  const sender = senderOf(standing);
  return sender === player.seat.id || owns(player, roll.character) || owns(player, second);
}

/** The test that a plan is set against, as it now stands. */
export function opposedTest({ state, cards }: Player, plan: TestPlan): P.TestRoll | undefined {
  const held = cards.rolls.get(plan.opposing ?? "");
  return plan.blow ? state.blows[plan.blow]?.attack : held && standingTest(held);
}

export const rollerLabel = ({ state }: Player, roll: P.TestRoll): string =>
  characterLabel(state, roll.character) ?? roll.character_name ?? "D20";

export function hitSentence(player: Player, { attack }: P.BlowView): string {
  const { character, character_name } = attack.against ?? {};
  const target = characterLabel(player.state, character) ?? character_name;
  return t.hits(rollerLabel(player, attack), target, attack.total);
}
