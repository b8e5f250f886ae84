/** A roll against the command that asked for it, as in `verifying/as_sent.py`. */
import type * as P from "../generated/protocol.ts";
import { fold } from "../i18n.ts";
import type { Asked } from "./asking.ts";
import { alwaysOn, checksOf, score } from "./deriving.ts";
import { need, same } from "./flaws.ts";
import type { Held } from "./held.ts";

type Thrown = P.TestRoll | P.SideView | P.FreeRoll;
type Term = Pick<P.ModifierView, "kind" | "value">;

/** `roll` is of the command's kind, and has passed `deriveAgain`. */
export function checkAsSent(held: Held, { command, spelt = "" }: Asked, roll: P.OpenRoll) {
  if (command?.type === "roll.text" && (roll.kind === "test" || roll.kind === "free")) {
    const [body] = spelt.split("#");
    checkTypedModifiers(held, body, roll);
    if (roll.kind !== "test") return;
    need(!roll.weapon && !roll.spell, "OTHER_MODIFIERS");
    // A typed test of a requested skill answers that request, and takes its DC.
    if (roll.request) return need(held.requests[roll.request] || !held.settings, "OTHER_DC");
    const dc = body.match(/ DC (-?\d+)/)?.[1];
    checkSentDc(held, { dc: dc ? Number(dc) : null, hide_dc: command.hide_dc }, roll);
  } else if (command?.type === "roll.test" && roll.kind === "test") {
    checkSentModifiers(held, command, roll);
    checkSentSkill(held, command, roll);
    if (!command.request) checkSentDc(held, command, roll);
  } else if (command?.type === "roll.opposed") {
    for (const [side, check] of checksOf(roll)) {
      checkSentModifiers(held, command[side as P.Side], check);
    }
  }
}

function checkSentModifiers(
  held: Held,
  sent: P.RollTest | P.OpposedSide,
  check: P.TestRoll | P.SideView,
) {
  const [sheet, code] = [held.sheets[check.character ?? ""], check.skill];
  const read: Term[] = sheet && code
    ? [{ kind: "skill", value: score(sheet, code, sent.using) }, ...alwaysOn(sheet, [code])]
    : [];
  needModifiers(held, check, [...read, ...sent.modifiers ?? []]);
}

/** `body` is as the server spells it: "1D20+FOR-2 DC 12", "4D6kh3-1D4+1". */
function checkTypedModifiers(held: Held, body: string, roll: P.TestRoll | P.FreeRoll) {
  const sheet = held.sheets[roll.character ?? ""];
  const [due, codes]: [Term[], string[]] = [[], []];
  for (const [, minus, code, number] of body.matchAll(/\b(?:\+|(-))(?:([A-Z]+)|(\d+))\b/g)) {
    const sign = minus ? -1 : 1;
    if (code) codes.push(code);
    if (!code) due.push({ kind: "circumstance", value: sign * Number(number) });
    else if (sheet) due.push({ kind: "skill", value: sign * score(sheet, code) });
    // A seat that holds the state holds the sheet of whoever it may roll for.
    else need(roll.character && !held.settings, "OTHER_MODIFIERS");
  }
  if (sheet && roll.kind === "test") due.push(...alwaysOn(sheet, codes));
  needModifiers(held, roll, due);
}

/** Where the command names no skill, its weapon or its spell gives one. */
function checkSentSkill(held: Held, { weapon, skill, spell }: P.RollTest, roll: P.TestRoll) {
  need(fold(roll.spell ?? "") === fold(spell ?? ""), "OTHER_MODIFIERS");
  need(spell || fold(roll.weapon?.name ?? "") === fold(weapon ?? ""), "OTHER_MODIFIERS");
  const used = held.sheets[roll.character ?? ""]?.weapons.find(({ name }) => name === weapon);
  if (!used) return;
  need(roll.skill === (skill ?? used.skill), "OTHER_MODIFIERS");
}

function checkSentDc(held: Held, { dc, against, hide_dc }: P.Difficulty, roll: P.TestRoll) {
  need(!roll.request && (hide_dc || !roll.hide_dc) && !roll.against === !against, "OTHER_DC");
  if (against) {
    const { defence, character } = roll.against!;
    need(defence === (against.defence ?? "PERCEPTION"), "OTHER_DC");
    return need(same(character, against.character), "OTHER_DC");
  }
  const due = dc ?? held.settings?.default_dc;
  const isWithheld = hide_dc && roll.dc === null; // from the opening of the GM's own roll
  need(isWithheld || due === undefined || roll.dc === due, "OTHER_DC");
}

/**
 * Without the character's sheet, the roll must at least have those that were sent.
 * Labels are left aside, since the server tidies what was typed.
 */
function needModifiers(held: Held, { character, modifiers }: Thrown, due: Term[]) {
  const [shown, asked] = [modifiers, due].map((terms) =>
    terms.map(({ kind, value }) => `${kind} ${value}`)
  );
  const isWhole = !character || held.sheets[character];
  need(
    isWhole ? same(shown, asked) : asked.every((each) => shown.includes(each)),
    "OTHER_MODIFIERS",
  );
}
