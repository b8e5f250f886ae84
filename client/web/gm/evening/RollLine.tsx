import type * as P from "@/generated/protocol.ts";
import { timeOf } from "@/i18n.ts";
import { figuresOf, rollerOf, subjectOf, verdictOf } from "@/rolls/verdict.ts";
import { now } from "../table.ts";

export function RollLine({ roll }: { roll: P.OpenRoll }) {
  const { word, tone } = verdictOf(roll, now());
  return (
    <span class={`roll-line ${tone}`}>
      <span>
        <b>{rollerOf(roll, {}, now())}</b> {subjectOf(roll)} <i>{roll.label}</i>
      </span>{" "}
      <span>
        <b class="verdict">{word}</b> <small>{figuresOf(roll)}</small>
      </span>{" "}
      <time dateTime={roll.at}>{timeOf(roll.at)}</time>
    </span>
  );
}
