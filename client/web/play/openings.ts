/** What the rolls so far leave a player to do. */
import type * as P from "@/generated/protocol.ts";
import { averted, damageFrom, reactionTo, type Standing } from "@/rolls/standing.ts";

type Rolls = Map<string, Standing>;

const owns = (mine: P.CharacterView[], id?: string | null) => mine.some((own) => own.id === id);

/** A hit with one's own weapon, neither dodged nor yet followed by its damage. */
export function awaitsDamage(test: P.TestRoll, rolls: Rolls, mine: P.CharacterView[]): boolean {
  if (!test.weapon || test.outcome !== "success" || !owns(mine, test.character)) return false;
  return !averted(rolls.values(), test.id) && !damageFrom(rolls.values(), test.id);
}

/** A hit on one's own character, which may be dodged or blocked until its harm is applied. */
export function awaitsReaction(test: P.TestRoll, rolls: Rolls, mine: P.CharacterView[]): boolean {
  return test.outcome === "success" && test.against?.defence === "RESISTANCE_PHYSIQUE" &&
    owns(mine, test.against.character) && !reactionTo(rolls.values(), test.id) &&
    !damageFrom(rolls.values(), test.id)?.applied;
}

export function involves(
  { roll, anchor }: Standing,
  seat: string,
  mine: P.CharacterView[],
): boolean {
  const second = !roll.masked && roll.kind === "opposed" ? roll.second.character : null;
  const sender = roll.masked ? anchor.seat : roll.seat;
  return sender === seat || owns(mine, roll.character) || owns(mine, second);
}
