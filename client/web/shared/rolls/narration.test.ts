/** What only the pages need: a live state forgets a revoked seat, where Python's cast does not. */
import { strictEqual } from "node:assert/strict";
import type * as P from "../generated/protocol.ts";
import { language } from "../i18n.ts";
import { narrateRoll } from "./narration.ts";
import { standings } from "./standing.ts";

const at = "2030-01-01T20:00:00.000Z";
const roll: P.MaskedRoll = {
  id: "wear",
  kind: "wear",
  visibility: "blind",
  character: null,
  voided: false,
  masked: true,
};
const made: P.Entry = { type: "roll.made", id: roll.id, at, seat: "ana", roll, name: null };
const revoked: P.Entry = {
  type: "seat.revoked",
  id: "gone",
  at,
  seat: "gm",
  subject: "ana",
  name: "Ana",
  role: "player",
  physical_dice: false,
};

function roller(...entries: P.Entry[]): string {
  const cast = { seats: { gm: { id: "gm", name: "MJ", role: "gm" as const } }, characters: {} };
  return narrateRoll(roll, cast, standings(entries).get(roll.id)!.history).who;
}

Deno.test("a roll is never the GM's for want of its seat", () => {
  language.value = "en";
  strictEqual(roller(made, revoked), "Ana");
  strictEqual(roller(made), "A former seat");
  strictEqual(roller({ ...made, type: "roll.voided", seat: "gm" }), "");
});
