import type { ComponentChildren } from "preact";
import type * as P from "../generated/protocol.ts";
import { strings } from "../i18n.ts";
import type { Ticks } from "../proof/witness.ts";
import { cardOf, RollCard } from "../rolls/RollCard.tsx";
import { characterLabel } from "../table/select.ts";
import { classes } from "../ui/classes.ts";
import { Icon, type IconName } from "../ui/Icon.tsx";
import { rollWords, sentence, severityName } from "../words.ts";
import type { Blow } from "./blows.ts";

const t = strings({
  avoided: ["Avoided", "Dégâts évités"],
});

const awaited = strings({
  reaction: ["Awaiting a reaction", "En attente d’une réaction"],
  damage: ["Awaiting the damage", "En attente des dégâts"],
  wound: ["Awaiting the GM", "En attente du MJ"],
});

const WOUND_TONES = { fatigue: "neutral", severe: "bad", critical: "dire" };

export interface BlowCardProps {
  /** From `blowFrom(view, entries)`. */
  blow: Blow;
  state?: P.StateView;
  ticks?: Ticks;
  /** The entries that have just arrived: only their steps are animated. */
  fresh?: ReadonlySet<string>;
  /** Shows one step large, for the TV. */
  large?: boolean;
  /** The entry that says which step that is. By default, the last step. */
  latest?: P.Entry;
  /** Buttons for one of its rolls, such as to correct or reveal it. */
  partActions?(roll: P.RollView): ComponentChildren;
  /** Buttons for the steps that are open. */
  children?: ComponentChildren;
}

interface DicelessProps {
  class: string;
  icon: IconName;
  words: string;
  aside?: string;
}

/** A step with no dice: taking the hit, the wound, or an end with none. */
function Diceless({ class: name, icon, words, aside }: DicelessProps) {
  return (
    <div class={`blow-event ${name}`}>
      <Icon name={icon} />
      <p>
        <span class="verdict">{words}</span> {aside && <small>{aside}</small>}
      </p>
    </div>
  );
}

const TAKEN = "blow.taken";
const CLOSED = "blow.closed";

/** The roll's id, the wound's entry, TAKEN or CLOSED. */
function latestStep({ parts, wounds, taken, closed, steps }: Blow, entry = steps.at(-1)): string {
  if (entry && "roll" in entry) return entry.roll.id;
  if (entry) return "attack" in entry ? entry.type : entry.id;
  if (closed) return CLOSED;
  const last = parts.at(-1)!;
  return wounds.at(-1)?.entry ?? (taken && last.step !== "damage" ? TAKEN : last.roll.id);
}

/** An attack and all that follows from it, as one card that fills in. */
export function BlowCard(props: BlowCardProps) {
  const { blow, state, ticks, fresh, large, partActions, children } = props;
  const { view, attack, parts, wounds, taken, closed, avoided, steps } = blow;
  const latest = latestStep(blow, props.latest);
  const nameOf = (id?: string) =>
    state && characterLabel(state, id) || attack.against?.character_name || "…";
  const marks = (step: string, entry?: string) =>
    classes(step === latest && large && "large", fresh?.has(entry ?? "") && "fresh");
  const entryOf = (step: string) => steps.find(({ type }) => type === step)?.id;
  const item = (step: string, id: string, content: ComponentChildren, struck?: boolean) => (
    <li
      key={id}
      class={classes(
        `blow-${step}`,
        id === latest ? "latest" : "past",
        view?.clash?.includes(id) && "clash",
        struck && "avoided",
      )}
    >
      {content}
      {struck && (
        <p class="tag good">
          <Icon name="shield" />
          {t.avoided}
        </p>
      )}
    </li>
  );

  const rolls = (...wanted: string[]) =>
    parts.filter(({ step }) => wanted.includes(step)).map(({ step, roll, standing }) =>
      item(
        step,
        roll.id,
        <RollCard
          {...standing && cardOf(standing)}
          key={large && standing?.latest.id}
          roll={roll}
          applied={undefined}
          state={state}
          tick={ticks?.[roll.id]}
          fresh={fresh?.has(standing?.latest.id ?? roll.id)}
          large={large && roll.id === latest}
        >
          {partActions?.(roll)}
        </RollCard>,
        avoided && step === "damage" && !roll.voided,
      )
    );

  return (
    <article class={classes("blow", view?.awaits && "awaiting")} data-blow={blow.id}>
      <ol>
        {rolls("attack", "reaction")}
        {taken && item(
          "taken",
          TAKEN,
          <Diceless
            class={`neutral ${marks(TAKEN, entryOf(TAKEN))}`}
            icon="person"
            words={sentence["blow.taken"](nameOf(attack.against?.character))}
          />,
        )}
        {rolls("damage")}
        {wounds.map(({ entry, character, severity }) =>
          item(
            "wound",
            entry,
            <Diceless
              class={`${WOUND_TONES[severity]} ${marks(entry, entry)}`}
              icon={severity}
              words={severityName[severity]}
              aside={rollWords.appliedTo(nameOf(character))}
            />,
          )
        )}
        {closed && item(
          "closed",
          CLOSED,
          <Diceless
            class={`neutral ${marks(CLOSED, entryOf(CLOSED))}`}
            icon="shield"
            words={sentence[CLOSED]}
          />,
        )}
      </ol>
      {view?.awaits && (
        <p class="blow-awaits">
          <Icon name="hourglass" /> {awaited[view.awaits]}
        </p>
      )}
      {children && <footer class="cluster">{children}</footer>}
    </article>
  );
}
