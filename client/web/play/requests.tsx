/** What the GM has asked of this seat. */
import type * as P from "@/generated/protocol.ts";
import { requestWords } from "@/table/RequestCard.tsx";
import { Icon } from "@/ui/Icon.tsx";
import { codeName } from "@/words.ts";
import { chosenVisibility, type Desk, type Plan, plan, type TestPlan } from "./desk.ts";

const MOST_OPEN_FIRST: P.Visibility[] = ["public", "private", "blind"];

type Answer = TestPlan & { skill: P.Rollable; request: string };

/** One plan for each roll that is awaited, oldest first. */
export function answersDue({ state, mine }: Desk): Answer[] {
  return Object.values(state.requests).flatMap(({ id: request, skill, awaited }) =>
    mine.flatMap(({ id: character }) =>
      skill && awaited.includes(character) ? { kind: "test", character, skill, request } : []
    )
  );
}

/**
 * A plain test of a skill that is asked for is the answer: rolled apart, it would be public.
 * But a request never widens a test that the player has already chosen to hide.
 */
export function asAnswer(desk: Desk, planned: Plan): Plan {
  if (planned.kind !== "test" || planned.request || planned.opposing || planned.weapon) {
    return planned;
  }
  const chosen = MOST_OPEN_FIRST.indexOf(chosenVisibility.value);
  return answersDue(desk).find(({ character, skill, request }) =>
    character === planned.character && skill === planned.skill &&
    MOST_OPEN_FIRST.indexOf(desk.state.requests[request].visibility) >= chosen
  ) ?? planned;
}

/** A roll's dialog covers the prompts, so it offers the first that it does not itself answer. */
export function AlsoAsked({ desk }: { desk: Desk }) {
  const planned = plan.value && asAnswer(desk, plan.value);
  const due = planned?.kind === "test" && planned.request ? undefined : answersDue(desk).at(0);
  if (!due) return null;
  return (
    <button type="button" class="asked also-asked" onClick={() => plan.value = due}>
      <Icon name="crown" />
      {requestWords.asks} <b>{codeName[due.skill]}</b>
      <Icon name="right" />
    </button>
  );
}
