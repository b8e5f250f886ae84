/** The rolls that have left the stage: as cards, then as lines, then as a count. */
import { useRef } from "preact/hooks";
import { AnyCard, type Card, cardId, isBlow } from "../blows/cards.tsx";
import type { StateView } from "../generated/protocol.ts";
import { strings } from "../i18n.ts";
import { isAttack } from "../rolls/kinds/TestRoll.tsx";
import { narrateRoll } from "../rolls/narration.ts";
import { classes } from "../ui/classes.ts";
import { Clipped } from "../ui/Clipped.tsx";
import { Section } from "../ui/controls.tsx";
import { kindName } from "../words.ts";
import { useFitting } from "./Frame.tsx";
import { characterLabel, trackLabel } from "./select.ts";

const t = strings({
  recent: ["Recent rolls", "Derniers jets"],
});

/** A blow is told by its last roll that stands. */
function Line({ card, state }: { card: Card; state: StateView }) {
  const part = isBlow(card)
    ? card.parts.findLast(({ roll }) => !roll.voided) ?? card.parts[0]
    : { roll: card.roll, standing: card };
  const { roll, standing } = part;
  const { who, subject, label, verdict, tone } = narrateRoll(roll, state, standing?.history);
  // "Critical wound" must stand beside whoever takes it, and "Worn" beside what wears.
  const affected = roll.masked
    ? undefined
    : roll.kind === "damage"
    ? characterLabel(state, roll.target)
    : roll.kind === "wear" && trackLabel(state, roll.track);
  // Alone, "Wolf 2, Hit" reads as if the wolf were.
  const target = !roll.masked && roll.kind === "test" && isAttack(roll) &&
    characterLabel(state, roll.against?.character);
  const struck = roll.voided || (isBlow(card) && card.avoided && roll.kind === "damage");
  return (
    <p class={classes("recent-line", tone, struck && "voided")}>
      <b class="name-label">
        <Clipped text={affected || who} />
      </b>{" "}
      <i>{label || (affected ? kindName[roll.kind] : subject)}</i>{" "}
      {target && <i>{`→ ${target} `}</i>}
      <span class="verdict">{verdict}</span>
    </p>
  );
}

/** Who and the verdict. What was rolled, or else at whom, is added only if it fits whole. */
function toLine(item: Element) {
  item.setAttribute("data-as", "line");
  const wordings = [...item.querySelectorAll<HTMLElement>(".recent-line > i")];
  for (const wording of wordings) wording.hidden = true;
  for (const wording of wordings) {
    wording.hidden = false;
    if (wording.scrollWidth <= wording.clientWidth) return;
    wording.hidden = true;
  }
}

/** Gives up the oldest card first, and leaves out a roll only once all are lines. */
function fit(list: HTMLElement, count: HTMLElement, inRows: boolean) {
  const items = [...list.children];
  const overflows = () => list.scrollHeight > list.clientHeight + 1;
  for (const item of items) {
    if (inRows) toLine(item);
    else item.setAttribute("data-as", "card");
  }
  count.textContent = "";
  for (const item of items.toReversed()) if (overflows()) toLine(item);
  for (const [left, item] of items.toReversed().entries()) {
    if (!overflows()) break;
    item.setAttribute("data-as", "count");
    count.textContent = `+${left + 1}`;
  }
  // In rows, the count has just taken some of their width.
  if (inRows) list.querySelectorAll('[data-as="line"]').forEach(toLine);
}

interface Props {
  cards: Card[];
  state: StateView;
  /** Under the stage, and not in a column beside it. */
  inRows: boolean;
}

export function Recent({ cards, state, inRows }: Props) {
  const list = useRef<HTMLOListElement>(null);
  const count = useRef<HTMLSpanElement>(null);
  useFitting(list, () => fit(list.current!, count.current!, inRows));
  return (
    <Section
      title={t.recent}
      class={classes("board-recent", inRows && "in-rows")}
      action={<span ref={count} class="left-out" />}
    >
      <ol ref={list}>
        {cards.map((card) => (
          <li key={cardId(card)}>
            <AnyCard card={card} state={state} />
            <Line card={card} state={state} />
          </li>
        ))}
      </ol>
    </Section>
  );
}
