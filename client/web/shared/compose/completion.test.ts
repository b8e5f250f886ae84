import { deepStrictEqual } from "node:assert/strict";
import { language } from "../i18n.ts";
import { completions } from "./completion.ts";

const lines = (text: string) =>
  completions(text, ["Épée longue", "Rations"]).map(({ text }) => text);

Deno.test("a word is completed from its code or its name, whatever the accents", () => {
  language.value = "fr";
  deepStrictEqual(lines("1d20+ob"), ["1d20+OBS "]);
  deepStrictEqual(lines("corps"), ["CAC "]);
  deepStrictEqual(lines("FOR des"), ["FOR désavantage "]);
  deepStrictEqual(lines("usure epee l"), ["usure Épée longue "]);
});

Deno.test("dice, prefixes and labels are left alone", () => {
  for (const text of ["", "2d", "/g", "FOR # ob", "FOR "]) deepStrictEqual(lines(text), []);
});
