import type * as P from "@/generated/protocol.ts";
import { timeOf } from "@/i18n.ts";
import { figuresOf, rollerOf, subjectOf, verdictOf } from "@/rolls/verdict.ts";
import { Icon } from "@/ui/Icon.tsx";
import { markName } from "@/words.ts";
import { now } from "../table.ts";

const ICONS = { voided: "undo", overruled: "crown", amended: "quill" } as const;

/** A roll itself does not say that it was amended: `amended` does. */
export function RollLine({ roll, amended }: { roll: P.OpenRoll; amended?: boolean }) {
  const correction = roll.voided ? "voided" : roll.overruled ? "overruled" : amended && "amended";
  const { word, tone } = verdictOf(roll, now());
  return (
    <span class={`roll-line ${tone}`}>
      <span>
        <b>{rollerOf(roll, {}, now())}</b> {subjectOf(roll)} <i>{roll.label}</i>
      </span>{" "}
      {correction && (
        <span class={roll.voided ? "tag bad" : "tag gold"}>
          <Icon name={ICONS[correction]} />
          {markName[correction]}
        </span>
      )}{" "}
      <span>
        <b class="verdict">{word}</b> <small>{figuresOf(roll)}</small>
      </span>{" "}
      <time dateTime={roll.at}>{timeOf(roll.at)}</time>
    </span>
  );
}
