/** A fight, as the board reads it. */
import type { CharacterView, StateView } from "../generated/protocol.ts";
import { byName, characterLabel } from "./select.ts";

/** Everyone once: whoever acts now and those still to act this round, then the others. */
export function comingTurns(state: StateView) {
  const { order = [], waiting = [], turn = "" } = state.campaign.fight ?? {};
  const due = [turn, ...waiting];
  const sheets = (ids: string[]) => ids.flatMap((id) => state.characters[id] ?? []);
  const [thisRound, others] = [sheets(due), sheets(order.filter((id) => !due.includes(id)))];
  const standing = [...thisRound.slice(1), ...sheets(order)].filter(({ defeated }) => !defeated);
  // The last one standing has nobody after it.
  const next = standing.some(({ id }) => id !== turn) ? standing[0] : undefined;
  return { thisRound, others, next };
}

export const foesOf = (state: StateView): CharacterView[] =>
  (state.campaign.fight?.order ?? []).flatMap((id) => state.characters[id] ?? [])
    .filter(({ party }) => !party).sort(byName);

/** "Bandit 3" is of the kind "Bandit" and has the number "3". A namesake's is "#47". */
export function kindAndNumber(state: StateView, id: string): { kind: string; number?: string } {
  const label = characterLabel(state, id) ?? "";
  const [, kind = label, number] = /^(.+?) (\d+(?: #\d+)?|#\d+)$/.exec(label) ?? [];
  return { kind, number };
}

/** Numbered foes of one kind together, and any other alone. */
export function foeGroups(state: StateView): CharacterView[][] {
  const groups = new Map<string, CharacterView[]>();
  for (const foe of foesOf(state)) {
    const { kind, number } = kindAndNumber(state, foe.id);
    const key = number ? `kind ${kind}` : foe.id;
    groups.set(key, [...groups.get(key) ?? [], foe]);
  }
  return [...groups.values()];
}

const lastWord = (kind: string) => kind.split(/[\s'’]/).at(-1)!;
const letters = (text: string, from: number, to?: number) => [...text].slice(from, to).join("");
const SHORT_FORMS: ((kind: string, place: number) => string)[] = [
  (kind) => letters(kind, 0, 3),
  (kind) => letters(kind, 0, 1) + letters(lastWord(kind), 0, 2),
  (kind) => letters(kind, 0, 1) + letters(kind, -2),
  (kind, place) => `${letters(kind, 0, 1)}·${(place + 10).toString(36).toUpperCase()}`,
];

/** A few letters for each kind, and never the same for two: "Lou", or "Gpa" and "Gno". */
export function shortForms(kinds: string[]): Map<string, string> {
  const forms = new Map<string, string>();
  for (const form of SHORT_FORMS) {
    const tried = kinds.map((kind, place) => forms.get(kind) ?? form(kind, place));
    tried.forEach((short, place) => {
      if (tried.indexOf(short) === tried.lastIndexOf(short)) forms.set(kinds[place], short);
    });
  }
  return forms;
}

/** By kind. Empty while one band fights, since a number then says who it is. */
export function bandMarks(state: StateView): Map<string, string> {
  const numbered = foesOf(state).map(({ id }) => kindAndNumber(state, id)).filter((it) =>
    it.number
  );
  const kinds = [...new Set(numbered.map(({ kind }) => kind))];
  return shortForms(kinds.length > 1 ? kinds : []);
}
