/** What the rolls so far leave a player to do. */
import type * as P from "@/generated/protocol.ts";
import { damageFrom, reactionTo, type Standing } from "@/rolls/standing.ts";

type Rolls = Map<string, Standing>;

export function standingTest({ roll }: Standing): P.TestRoll | undefined {
  return !roll.masked && !roll.voided && roll.kind === "test" ? roll : undefined;
}

/** The visibility of a roll that cites this one. */
export const audienceOf = (roll: P.TestRoll): P.Visibility =>
  roll.revealed ? "public" : roll.visibility;

const owns = (mine: P.CharacterView[], id?: string | null) => mine.some((own) => own.id === id);

/** A hit with one's own weapon, neither dodged nor yet followed by its damage. */
export function awaitsDamage(test: P.TestRoll, rolls: Rolls, mine: P.CharacterView[]): boolean {
  if (!test.weapon || test.outcome !== "success" || !owns(mine, test.character)) return false;
  const reaction = reactionTo(rolls.values(), test.id)?.roll as P.OpposedRoll | undefined;
  if (reaction && reaction[reaction.outcome].roll !== test.id) return false;
  return !damageFrom(rolls.values(), test.id);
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

export function damageCommand(attack: P.TestRoll): P.RollDamage {
  return {
    type: "roll.damage",
    die: attack.weapon!.die as P.Die,
    character: attack.character,
    target: attack.against?.character,
    cause: attack.id,
  };
}
