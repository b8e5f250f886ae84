/** The head of the board in a fight: who acts, who is next, and the order after them. */
import type { StateView } from "../generated/protocol.ts";
import { strings } from "../i18n.ts";
import { classes } from "../ui/classes.ts";
import { bandMarks, comingTurns } from "./fight.ts";
import { Name } from "./Name.tsx";
import { characterLabel } from "./select.ts";
import { Token } from "./Token.tsx";
import { fightWords } from "./TurnOrder.tsx";

/** The rest are counted. */
const PLACES = 17;

const t = strings({
  now: ["Now", "À son tour"],
  next: ["Next", "Ensuite"],
  order: ["Turn order", "Ordre du tour"],
});

export function TurnBanner({ state }: { state: StateView }) {
  const { fight } = state.campaign;
  const { thisRound, others, next } = comingTurns(state);
  const order = [...thisRound, ...others];
  if (!fight || order.length === 0) return null;
  const shown = order.length > PLACES ? order.slice(0, PLACES - 1) : order;
  const bands = bandMarks(state);
  return (
    <section class="turn-banner" aria-label={t.order}>
      <div class="turn-now">
        {(order[0].party || order[0].portrait) && <Token state={state} of={order[0]} />}
        <p class="eyebrow">{fightWords.round(fight.round)} · {t.now}</p>
        <Name state={state} id={order[0].id} />
      </div>
      {next && (
        <div class="turn-next">
          <p class="eyebrow">{t.next}</p>
          <Name state={state} id={next.id} />
        </div>
      )}
      <ol class="turns">
        {shown.map((character, place) => (
          <li
            key={character.id}
            class={classes(
              character.defeated && "defeated",
              character === next && "next",
              character === others[0] && "new-round",
            )}
            aria-current={place === 0 ? "step" : undefined}
          >
            <Token state={state} of={character} bands={bands} />
            <span class="visually-hidden">{characterLabel(state, character.id)}</span>
          </li>
        ))}
        {shown !== order && <li class="more">+{order.length - shown.length}</li>}
      </ol>
    </section>
  );
}
