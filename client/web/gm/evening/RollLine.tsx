import type * as P from "@/generated/protocol.ts";
import { timeOf } from "@/i18n.ts";
import { type History, type Mark, narrateRoll } from "@/rolls/narration.ts";
import { MarkTag } from "@/rolls/RollCard.tsx";
import { now } from "../table.ts";

const CORRECTIONS: Mark[] = ["voided", "overruled", "amended"];

export function RollLine({ roll, history }: { roll: P.OpenRoll; history?: History }) {
  const { who, subject, label, verdict, tone, figures, marks } = narrateRoll(roll, now(), history);
  const corrections = marks.filter((mark) => CORRECTIONS.includes(mark));
  return (
    <span class={`roll-line ${tone}`}>
      <span>
        <b>{who}</b> {subject} <i>{label}</i>
      </span>{" "}
      {corrections.map((mark) => <MarkTag key={mark} mark={mark} />)}{" "}
      <span>
        <b class="verdict">{verdict}</b> <small>{figures}</small>
      </span>{" "}
      <time dateTime={roll.at}>{timeOf(roll.at)}</time>
    </span>
  );
}
