import { deepStrictEqual } from "node:assert/strict";
import { findClashes } from "./clashes.ts";
import { changedFields, draftOf } from "./draft.ts";

const lame = (value: number) => ({ label: "Boiteux", value, skills: [], always: true });
const base = draftOf({ skills: { FOR: 1, DEX: 1 }, conditions: [lame(-2)] });

Deno.test("different parts, or the same change, are no clash", () => {
  const mine = { ...base, skills: { FOR: 2, DEX: 1 }, conditions: [] };
  const theirs = { ...base, skills: { FOR: 1, DEX: 3 }, conditions: [], armour: 4 };
  deepStrictEqual(findClashes(base, mine, theirs), []);
});

Deno.test("taking their version of a clash leaves the rest of the draft to send", () => {
  const mine = { ...base, armour: 1, overrides: { CAC: 2 }, conditions: [] };
  const theirs = { ...base, overrides: { CAC: 5 }, conditions: [lame(-3)] };
  const clashes = findClashes(base, mine, theirs);
  const [seen, draft] = [base, mine].map((start) =>
    clashes.reduce((sheet, { taken }) => ({ ...sheet, ...taken(sheet) }), start)
  );
  deepStrictEqual(clashes.map((clash) => clash.theirs), ["5", "−3"]);
  deepStrictEqual(changedFields(seen, draft), { armour: 1 });
});
