import { strictEqual } from "node:assert/strict";
import { wholeNumber } from "./numbers.ts";

Deno.test("every dash is a minus, and spaces do not matter", () => {
  for (const text of ["-1", "−1", "–1", "—1", "‑1", "‐1", "－1", "\u00a0−\u202f1 ", "\u200e-1\n"]) {
    strictEqual(wholeNumber(text), -1, text);
  }
  strictEqual(wholeNumber("+2"), 2);
  strictEqual(wholeNumber("1\u202f000"), 1000);
  strictEqual(wholeNumber("-0"), 0);
});

Deno.test("other text is no number", () => {
  for (const text of ["", "-", "1-", "--1", "1 2", "1,5", "1.5", "1e3", "D8", "2²"]) {
    strictEqual(wholeNumber(text), undefined, text);
  }
});
