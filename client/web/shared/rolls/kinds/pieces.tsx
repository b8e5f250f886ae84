/** What the results of several kinds of roll are drawn with. */
import type { ComponentChildren } from "preact";
import type { DieTone } from "../Die.tsx";

export function naturalTone({ critical, kept }: { critical: boolean; kept: number }): DieTone {
  return !critical ? "bone" : kept === 1 ? "blood" : "gold";
}

/** The small print under a verdict. */
export function Terms({ terms }: { terms: string[] }) {
  const given = terms.filter(Boolean);
  return given.length === 0
    ? null
    : <p class="terms">{given.map((term, index) => <span key={index}>{`${term} `}</span>)}</p>;
}

export function Reading(
  props: {
    verdict: string;
    dice: ComponentChildren;
    terms?: string[];
    children?: ComponentChildren;
  },
) {
  return (
    <div class="result">
      {props.dice}
      <div class="reading">
        <p class="verdict">{props.verdict}</p>
        {props.children}
        <Terms terms={props.terms ?? []} />
      </div>
    </div>
  );
}
