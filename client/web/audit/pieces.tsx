/** What several views share. */
import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import type { RollView, Seen } from "@/generated/protocol.ts";
import { strings } from "@/i18n.ts";
import { RollCard, type RollCardProps } from "@/rolls/RollCard.tsx";
import { rollerOf, subjectOf } from "@/rolls/verdict.ts";
import { Field } from "@/ui/controls.tsx";
import { Icon } from "@/ui/Icon.tsx";
import { adjust, go, type Place, place } from "./address.ts";
import { useLens } from "./lens.ts";
import { sessionTitle, words } from "./words.ts";

const t = strings({
  copy: ["Copy", "Copier"],
  copied: ["Copied", "Copié"],
});

interface FilterProps {
  name: keyof Place;
  label: string;
  /** What no choice means. */
  any: string;
  options: [value: string, text: string][];
  /** What a new choice makes meaningless. */
  clears?: Place;
}

/** One field of the address, as a menu. */
export function Filter({ name, label, any, options, clears }: FilterProps) {
  return (
    <Field label={label}>
      <select
        value={place.value[name] ?? ""}
        onChange={({ currentTarget }) =>
          adjust({ ...clears, [name]: currentTarget.value || undefined })}
      >
        <option value="">{any}</option>
        {options.map(([value, text]) => <option key={value} value={value}>{text}</option>)}
      </select>
    </Field>
  );
}

export function SessionFilter({ clears }: Pick<FilterProps, "clears">) {
  const options = useLens().sessions
    .map((session, index): [string, string] => [session.id, sessionTitle(session, index)]);
  const labels = { label: words.session, any: words.wholeCampaign };
  return <Filter name="session" options={options.reverse()} clears={clears} {...labels} />;
}

export function CharacterFilter() {
  const options = Object.values(useLens().state.characters)
    .sort((a, b) => +!a.owner - +!b.owner || a.name.localeCompare(b.name))
    .map(({ id, name }): [string, string] => [id, name]);
  return <Filter name="character" label={words.character} any={words.everyone} options={options} />;
}

export const openRoll = (roll: string) => go({ ...place.value, roll });

/** A roll's card, which opens into its story. */
export function RollLink(props: RollCardProps) {
  const { state, table } = useLens();
  const { roll, entry } = props;
  return (
    <div class="roll-link">
      <RollCard {...props} state={state} tick={table.witness.ticks.value[roll.id]} />
      <button
        type="button"
        aria-label={`${rollerOf(roll, entry, state)}, ${subjectOf(roll, entry)} — ${words.story}`}
        onClick={() => openRoll(roll.id)}
      >
        <Icon name="right" />
      </button>
    </div>
  );
}

export function RollGrid({ rolls, seen }: { rolls: RollView[]; seen?: Record<string, Seen> }) {
  return (
    <ol class="roll-grid">
      {rolls.map((roll) => {
        const first = seen?.[roll.id];
        return (
          <li key={roll.id}>
            <RollLink
              roll={roll}
              entry={first && { ...first, track_name: first.track_name ?? undefined }}
            />
          </li>
        );
      })}
    </ol>
  );
}

export function Fact({ name, children }: { name: string; children: ComponentChildren }) {
  return (
    <div>
      <dt>{name}</dt>
      <dd>{children}</dd>
    </div>
  );
}

export function Copyable({ text, label }: { text: string; label: string }) {
  const shown = useRef<HTMLElement>(null);
  const [copied, setCopied] = useState<string>();
  function copy() {
    // A page over plain HTTP has no clipboard API. If this fails too, the text is left selected.
    getSelection()?.selectAllChildren(shown.current!);
    if (document.execCommand("copy")) setCopied(text);
  }
  return (
    <div class="copyable" role="group" aria-label={label}>
      <code ref={shown}>{text}</code>
      <button type="button" aria-live="polite" onClick={copy}>
        {copied === text ? t.copied : t.copy}
      </button>
    </div>
  );
}
