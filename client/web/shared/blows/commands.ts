/** The rolls that follow an attack. */
import type * as P from "../generated/protocol.ts";

export const reactionCommand = (attack: P.TestRoll, second: P.OpposedSide): P.RollOpposed => ({
  type: "roll.opposed",
  first: { roll: attack.id },
  second,
  attacker: "first",
});

export function damageCommand(attack: P.TestRoll, die: P.Die): P.RollDamage {
  return {
    type: "roll.damage",
    die,
    character: attack.character,
    target: attack.against?.character,
    cause: attack.id,
  };
}
