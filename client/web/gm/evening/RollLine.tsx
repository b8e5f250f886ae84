import type * as P from "@/generated/protocol.ts";
import { timeOf } from "@/i18n.ts";
import { narrateRoll } from "@/rolls/narration.ts";
import { MarkTag } from "@/rolls/RollCard.tsx";
import { now } from "../table.ts";

/** A roll itself does not say that it was amended: `amended` does. */
export function RollLine({ roll, amended }: { roll: P.OpenRoll; amended?: boolean }) {
  const told = narrateRoll(roll, now(), { amended });
  const correction = told.marks.find((mark) => ["voided", "overruled", "amended"].includes(mark));
  return (
    <span class={`roll-line ${told.tone}`}>
      <span>
        <b>{told.who}</b> {told.subject} <i>{told.label}</i>
      </span>{" "}
      {correction && <MarkTag mark={correction} />}{" "}
      <span>
        <b class="verdict">{told.verdict}</b> <small>{told.figures}</small>
      </span>{" "}
      <time dateTime={roll.at}>{timeOf(roll.at)}</time>
    </span>
  );
}
