import { deepStrictEqual } from "node:assert/strict";
import { readCondition } from "./condition.ts";

Deno.test("a signed number at either end of a condition is its value", () => {
  for (const typed of ["-2, jambe", " − 2 jambe", "jambe -2", "jambe : –2"]) {
    deepStrictEqual(readCondition(typed), { label: "jambe", value: -2 });
  }
  deepStrictEqual(readCondition("+1 béni"), { label: "béni", value: 1 });
  deepStrictEqual(readCondition("-2"), { label: "", value: -2 });
  for (const label of ["2 côtes", "poison B-2", "jambe"]) {
    deepStrictEqual(readCondition(label), { label });
  }
});
