/** The registry of the kinds of roll: the pages' only file that names them all. */
import type { OpenRoll, RollKind } from "../generated/protocol.ts";
import { damage } from "./kinds/DamageRoll.tsx";
import { free } from "./kinds/FreeRoll.tsx";
import type { Kind } from "./kinds/kind.ts";
import { opposed } from "./kinds/OpposedRoll.tsx";
import { test } from "./kinds/TestRoll.tsx";
import { wear } from "./kinds/WearRoll.tsx";

export const KINDS: { [K in RollKind]: Kind<Extract<OpenRoll, { kind: K }>> } = {
  test,
  opposed,
  damage,
  wear,
  free,
};

export const kindOf = (roll: OpenRoll): Kind<OpenRoll> => KINDS[roll.kind];

/** The dice of a roll, in the order drawn. Of an opposed test, only those that the server threw. */
export const facesOf = (roll: OpenRoll) => kindOf(roll).faces(roll);
