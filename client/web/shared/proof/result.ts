/** What a tick adds to the dice: the modifiers, the DC, the track's die, the sum and the verdict. */
import type { OpenRoll } from "../generated/protocol.ts";
import { kindOf } from "../rolls/registry.ts";
import type { Asked } from "./asking.ts";
import { checkAsSent } from "./asSent.ts";
import { deriveAgain } from "./deriving.ts";
import { need, same } from "./flaws.ts";
import type { Held } from "./held.ts";
import { judgeAgain } from "./verdicts.ts";

export type Unchecked = "text" | "sheet" | "dc" | "track" | "cited" | "correction";

/** Throws a Flaw, or lists what it could not check. `made` is `roll` before any correction. */
export function checkResult(
  held: Held,
  asked: Asked,
  made: OpenRoll,
  roll: OpenRoll,
): Unchecked[] {
  const knowsDc = judgeAgain(made);
  judgeAgain(roll);
  const rules = Object.entries(held.settings ?? {}).filter(([rule]) => rule in made);
  need(rules.every(([rule, value]) => made[rule as keyof OpenRoll] === value), "OTHER_SETTINGS");
  need(!made.overruled, "NOT_NEW");
  // A reveal's opening is the table's view, whose DC may be hidden even from the roller.
  const found = deriveAgain(held, made, asked.role, made !== roll);
  checkAsSent(held, asked, made);
  const { command } = asked;
  const hasDueDc = made.kind !== "test" ||
    (made.request || made.against
      ? found.includes("Checked.DCS") || (!made.outcome && held.requests[made.request ?? ""]?.day)
      : held.settings || (command?.type === "roll.test" && command.dc === made.dc));
  const figures = (each: OpenRoll) => [each.outcome, kindOf(each).sums(each).map(sumOnly)];
  const gaps = {
    text: asked.unread,
    sheet: found.includes("Unproved.NO_SHEET"),
    dc: !knowsDc || !hasDueDc,
    track: found.includes("Unproved.NO_TRACK"),
    cited: made.kind === "opposed" && !!(made.first.roll || made.second.roll),
    correction: !same(figures(made), figures(roll)),
  };
  return (Object.keys(gaps) as Unchecked[]).filter((part) => gaps[part]);
}

const sumOnly = ({ check }: { check: { total: number } }) => check.total;
