import { deepStrictEqual } from "node:assert/strict";
import { changedFields, draftOf, readTrait } from "./draft.ts";

Deno.test("saving sends only what changed, and null lifts an override", () => {
  const before = draftOf({ name: "Ysolde", skills: { FOR: 2, DEX: 1 }, overrides: { CAC: 5 } });
  deepStrictEqual(changedFields(before, { ...before, skills: { FOR: 2, DEX: 1, OBS: 0 } }), {});
  deepStrictEqual(
    changedFields(before, { ...before, armour: 1, skills: { FOR: 2 }, overrides: { TIR: 0 } }),
    { armour: 1, skills: { DEX: 0 }, overrides: { CAC: null, TIR: 0 } },
  );
});

Deno.test("a signed number beside a trait's name is its value", () => {
  for (const text of ["-2, jambe", "−2 jambe", "jambe -2", "jambe : –2 "]) {
    deepStrictEqual(readTrait(text), { label: "jambe", value: -2 });
  }
  deepStrictEqual(readTrait("+1 œil vif"), { label: "œil vif", value: 1 });
  for (const label of ["2 doigts", "-2, ", "B-52", ""]) {
    deepStrictEqual(readTrait(label), { label });
  }
});
