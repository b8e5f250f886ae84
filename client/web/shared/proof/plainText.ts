/** The few forms of typed roll that a page reads by itself. The whole grammar is the server's. */
import type { Preview, RollText } from "../generated/protocol.ts";
import { ROLLABLE } from "../generated/rules.ts";
import { fold } from "../i18n.ts";

/** Dice, then numbers and codes, a DC and an edge. No keeping among D20s, which can be an edge. */
const PLAIN = new RegExp(
  String.raw`^(/(?:r|gr|br) )?((?:[+-]?\d+d(?:20|(?!20k)\d+(?:k[hl]\d+)?))+)` +
    String.raw`((?:[+-](?:\d+|${ROLLABLE.join("|")}))*)( dc \d+)?( (?:des)?avantage)?$`,
  "i",
);

const bodyOf = (text: string) => fold(text.split("#")[0]).trim();

/** Whether the text is in such a form, and the server read it as this page does. */
export function readsAlike({ text, character }: RollText, preview: Preview): boolean {
  const body = bodyOf(text).replace(/ *([+-]) */g, "$1").replace(/ d[cd] ?(?=\d)/, " dc ")
    .replace(/\bd(?=\d)/g, "1d").replace(/^(\/\w+ )?(?=[a-z])/, (start) => `${start}1d20+`);
  const [whole, prefix = "", dice, terms, dc = "", edge = ""] = PLAIN.exec(body) ?? [];
  if (!whole) return false;
  const namesACode = /[a-z]/.test(terms);
  const isTest = dice === "1d20" && (namesACode || !!dc);
  const spelling = prefix + (dice + terms + dc).toUpperCase().replace(/K[HL]/g, fold);
  const audience = { "/r ": "public", "/gr ": "private", "/br ": "blind" }[prefix];
  const due = [
    spelling + edge.replace("des", "dés"),
    isTest ? "test" : "free",
    edge ? (edge.includes("des") ? "disadvantage" : "advantage") : "plain",
    audience ?? preview.visibility,
    character ?? (namesACode ? preview.character : null),
  ];
  const { kind, visibility } = preview;
  const read = [preview.text.split(" #")[0], kind, preview.edge, visibility, preview.character];
  return (isTest || !(dc || edge)) && due.every((part, at) => part === read[at]);
}
