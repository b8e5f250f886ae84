import type { OpenRoll } from "../generated/protocol.ts";

export interface Face {
  sides: number;
  face: number;
  dropped: boolean;
}

/** One die, or the two of an advantage or a disadvantage. */
export function keptAmong(sides: number, thrown: { faces: number[]; kept: number | null }): Face[] {
  const kept = thrown.faces.indexOf(thrown.kept ?? 0);
  return thrown.faces.map((face, index) => ({ sides, face, dropped: index !== kept }));
}

/** The dice of a roll, in the order drawn. Of an opposed test, only those that the server threw. */
export function facesOf(roll: OpenRoll): Face[] {
  switch (roll.kind) {
    case "test":
      return keptAmong(20, roll);
    case "opposed":
      return [roll.first, roll.second]
        .flatMap((side) => side.roll || side.physical ? [] : keptAmong(20, side));
    case "free":
      return roll.dice.flatMap(({ count, sides }) => Array<number>(count).fill(sides))
        .map((sides, at) => ({ sides, face: roll.faces[at], dropped: roll.dropped.includes(at) }));
    default:
      return keptAmong(roll.die, roll);
  }
}
