/** The modifiers that the server will count after a change of skill. A test holds the two equal. */
import type * as P from "@/generated/protocol.ts";
import { traitsFor, valueOf } from "@/rules/sheet.ts";

interface SkillChange {
  from: P.Rollable;
  to: P.Rollable;
  /** The sheet when the roll was made. */
  then: P.CharacterView;
  today: P.CharacterView;
}

const alwaysOn = (sheet: P.SheetView, skill: P.Rollable): P.ModifierView[] =>
  traitsFor(sheet, skill).filter(({ always }) => always);

const holds = (list: P.ModifierView[], { kind, label, value }: P.ModifierView) =>
  list.some((other) => other.kind === kind && other.label === label && other.value === value);

/** `given` is what the amendment sends. The result holds the same objects, where they count. */
export function afterSkillChange(
  given: P.ModifierView[],
  { from, to, then, today }: SkillChange,
): P.ModifierView[] {
  // A former owner may still read the roll, so today's sheet counts only if its owner is the same.
  const sheet = today.owner === then.owner ? today : then;
  const [old, gained] = [alwaysOn(then, from), alwaysOn(sheet, to)];
  const kept = given.filter((item) => holds(gained, item) || !holds(old, item));
  const removedByTheGm = (item: P.ModifierView) =>
    holds(old, item) && holds(alwaysOn(sheet, from), item);
  return [
    { kind: "skill", label: to, value: valueOf(sheet, to) },
    ...kept,
    ...gained.filter((item) => !holds(kept, item) && !removedByTheGm(item)),
  ];
}
