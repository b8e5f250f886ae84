import type { ComponentChildren } from "preact";
import type { CharacterView, StateView } from "../generated/protocol.ts";
import { strings } from "../i18n.ts";
import { Section } from "../ui/controls.tsx";
import { Icon } from "../ui/Icon.tsx";
import { HiddenTag } from "../ui/tags.tsx";
import { Harm } from "./Harm.tsx";
import { Name } from "./Name.tsx";
import { partyOf } from "./select.ts";

export const fightWords = strings({
  round: (round: number) => [`Round ${round}`, `Round ${round}`],
  party: ["The party", "Le groupe"],
});

interface Props {
  state: StateView;
  /** Shows at most this many, always including whose turn it is. */
  limit?: number;
  actions?(character: CharacterView, place: number): ComponentChildren;
}

export function TurnOrder({ state, limit = Infinity, actions }: Props) {
  const { fight } = state.campaign;
  if (!fight) return null;
  const order = fight.order.flatMap((id) => state.characters[id] ?? []);
  const turn = Math.max(0, order.findIndex(({ id }) => id === fight.turn));
  const shown = order.length > limit
    ? [...order.slice(turn), ...order.slice(0, turn)].slice(0, limit)
    : order;
  return (
    <ol class="turns">
      {shown.map((character) => (
        <li
          key={character.id}
          class={character.party ? "ally" : "foe"}
          aria-current={character.id === fight.turn ? "step" : undefined}
        >
          <Icon
            name={character.id === fight.turn ? "sword" : character.party ? "shield" : "person"}
          />
          <Name state={state} id={character.id} />
          {character.hidden && <HiddenTag />}
          <Harm harm={character.harm} />
          {actions?.(character, order.indexOf(character))}
        </li>
      ))}
    </ol>
  );
}

/** The turn order if there is a fight, then whoever of the party is not in it. */
export function Combatants({ state, limit }: Omit<Props, "actions">) {
  const { fight } = state.campaign;
  const resting = partyOf(state).filter(({ id }) => !fight?.order.includes(id));
  return (
    <>
      {fight && (
        <Section title={fightWords.round(fight.round)}>
          <TurnOrder state={state} limit={limit} />
        </Section>
      )}
      {resting.length > 0 && (
        <Section title={fightWords.party}>
          <ul class="turns party">
            {resting.map(({ id, harm }) => (
              <li key={id}>
                <Name state={state} id={id} />
                <Harm harm={harm} />
              </li>
            ))}
          </ul>
        </Section>
      )}
    </>
  );
}
