import type { ComponentChildren } from "preact";
import type { Entry, RequestView, StateView } from "../generated/protocol.ts";
import { numeral, strings } from "../i18n.ts";
import { Die } from "../rolls/Die.tsx";
import { standings } from "../rolls/standing.ts";
import { difficultyOf, verdictOf } from "../rolls/verdict.ts";
import { classes } from "../ui/classes.ts";
import { VeiledTag, VisibilityTag } from "../ui/tags.tsx";
import { codeName, common } from "../words.ts";

export const requestWords = strings({
  asks: ["The GM asks for", "Le MJ demande"],
  asked: ["Asked by the GM", "Demandé par le MJ"],
  aRoll: ["A roll", "Un jet"],
  awaited: ["Awaited", "En attente"],
  answered: ["Rolled", "Lancé"],
});

/** `named` leaves out the skill, under a heading that already gives it. */
export function RequestTitle({ request, named }: { request: RequestView; named?: boolean }) {
  const { skill, label, visibility } = request;
  return (
    <header class="request-title">
      <p class="eyebrow">{named ? requestWords.asked : requestWords.asks}</p>
      <p>
        {!named && <b>{skill ? codeName[skill] : requestWords.aRoll}</b>} {difficultyOf(request)}
        {" "}
        {label && <i>{label}</i>} {visibility !== "public" && <VisibilityTag of={visibility} />}
        {" "}
        {request.hide_dc && <VeiledTag icon="blind">{common.hiddenDc}</VeiledTag>}
      </p>
    </header>
  );
}

interface Props {
  request: RequestView;
  state: StateView;
  /** Where its answers are found. */
  entries: Entry[];
  fresh?: ReadonlySet<string>;
  /** A button for a character who is still awaited. */
  action?(character: string): ComponentChildren;
  children?: ComponentChildren;
}

/** One place for each character asked, which their roll fills. */
export function RequestCard({ request, state, entries, fresh, action, children }: Props) {
  const answers = [...standings(entries).values()].filter(({ roll, anchor }) =>
    (anchor.request ?? ("request" in roll && roll.request)) === request.id
  );
  return (
    <article class="request">
      <RequestTitle request={request} />
      <ul class="answers">
        {request.characters.map((id) => {
          const answer = answers.find(({ roll }) => roll.character === id);
          const test = answer?.roll.kind === "test" && !answer.roll.masked
            ? answer.roll
            : undefined;
          const awaited = !answer && request.awaited.includes(id);
          const verdict = test && verdictOf(test);
          const tone = verdict?.tone === "triumph"
            ? "gold"
            : verdict?.tone === "dire"
            ? "blood"
            : "bone";
          return (
            <li
              key={id}
              class={classes(
                awaited ? "awaited" : verdict?.tone ?? "veiled",
                answer?.roll.voided && "voided",
                answer && fresh?.has(answer.latest.id) && "fresh",
              )}
            >
              <Die
                sides={20}
                face={test?.kept ?? (awaited ? "" : "?")}
                tone={test ? tone : "hollow"}
              />
              <b>{state.characters[id]?.name}</b>{" "}
              <span class="verdict">
                {test && <span class="total">{numeral(test.total)}</span>}{" "}
                {verdict ? verdict.word : awaited ? requestWords.awaited : requestWords.answered}
              </span>
              {awaited && action?.(id)}
            </li>
          );
        })}
      </ul>
      {children && <footer class="cluster">{children}</footer>}
    </article>
  );
}
