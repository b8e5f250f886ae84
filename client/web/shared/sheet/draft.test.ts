import { deepStrictEqual } from "node:assert/strict";
import { changedFields, draftOf } from "./draft.ts";

Deno.test("saving sends only what changed, and null lifts an override", () => {
  const before = draftOf({ name: "Ysolde", skills: { FOR: 2, DEX: 1 }, overrides: { CAC: 5 } });
  deepStrictEqual(changedFields(before, { ...before, skills: { FOR: 2, DEX: 1, OBS: 0 } }), {});
  deepStrictEqual(
    changedFields(before, { ...before, armour: 1, skills: { FOR: 2 }, overrides: { TIR: 0 } }),
    { armour: 1, skills: { DEX: 0 }, overrides: { CAC: null, TIR: 0 } },
  );
});
