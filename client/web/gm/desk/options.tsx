/** What the GM may add to any roll. All of it is forgotten once the roll is made. */
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import * as pieces from "@/compose/pieces.tsx";
import type * as P from "@/generated/protocol.ts";
import { LIMITS, PURPOSE_VISIBILITY } from "@/generated/rules.ts";
import { signed, strings } from "@/i18n.ts";
import { diceThrown, edgeFields } from "@/rules/odds.ts";
import { bonusOf, entriesOf, sumOf, traitsFor } from "@/rules/sheet.ts";
import { Choice, Stepper } from "@/ui/controls.tsx";
import { Icon } from "@/ui/Icon.tsx";
import { purposeName } from "@/words.ts";
import { Check, NoteField, TextField } from "../forms.tsx";
import { words } from "../words.ts";

const t = strings({
  more: ["More options", "Plus d’options"],
  purpose: ["A test worth hiding", "Un test à cacher"],
  label: ["Label", "Libellé"],
  circumstance: ["Circumstance", "Circonstance"],
  onlySecret: [
    "A hidden character is involved, so this roll is secret.",
    "Un personnage caché est en jeu : ce jet est secret.",
  ],
});

export interface Options {
  edge: P.Edge;
  circumstance: number;
  traits: string[];
  /** Set while physical dice are chosen. */
  faces?: (number | undefined)[];
  visibility?: P.Visibility;
  purpose?: P.Purpose;
  label: string;
  note: string;
  expanded?: boolean;
}

const PLAIN: Options = { edge: "plain", circumstance: 0, traits: [], label: "", note: "" };

export interface OptionProps {
  options: Options;
  change(fields: Partial<Options>): void;
}

export function useOptions(): [Options, OptionProps["change"], () => void] {
  const [options, set] = useState(PLAIN);
  return [options, (fields) => set((old) => ({ ...old, ...fields })), () => set(PLAIN)];
}

export function visibilityOf({ visibility, purpose }: Options, hidden: boolean): P.Visibility {
  return hidden ? "secret" : visibility ?? (purpose ? PURPOSE_VISIBILITY[purpose] : "public");
}

export function throwFields({ edge, faces }: Options): P.Throw {
  const count = edge === "plain" ? 1 : 2;
  return { ...edgeFields(edge), faces: faces?.slice(0, count) as number[] | undefined };
}

export const noteFields = ({ label, note }: Options) => ({
  label: label.trim() || undefined,
  note: note.trim() || undefined,
});

/** The modifiers to send for a test, and all that will be added to its die. */
export function testTerms(options: Options, character?: P.CharacterView, skill?: P.Rollable) {
  const sheet = character && skill;
  const traits = sheet ? traitsFor(character, skill) : [];
  const modifiers = pieces.chosenModifiers(traits, options.traits, options.circumstance);
  return { modifiers, bonus: (sheet ? bonusOf(character, skill) : 0) + sumOf(modifiers) };
}

export function Faces({ sides, options, change }: OptionProps & { sides: number }) {
  const { faces, edge } = options;
  return (
    <div class="cluster">
      <Check value={!!faces} onChange={(on) => change({ faces: on ? [] : undefined })}>
        {words.physical}
      </Check>
      {faces && (
        <pieces.FacesInput
          dice={diceThrown(sides, edge)}
          value={faces}
          onChange={(faces) => change({ faces })}
        />
      )}
    </div>
  );
}

export function Dice({ sides, options, change }: OptionProps & { sides: number }) {
  return (
    <>
      <pieces.EdgePicker value={options.edge} onChange={(edge) => change({ edge })} />
      <Faces sides={sides} options={options} change={change} />
    </>
  );
}

export function Modifiers(
  { options, change, character, skill }:
    & OptionProps
    & { character?: P.CharacterView; skill?: P.Rollable },
) {
  const { edge, circumstance, traits } = options;
  return (
    <>
      <div class="modifiers">
        <pieces.EdgePicker value={edge} onChange={(edge) => change({ edge })} />
        <Stepper
          label={t.circumstance}
          onStep={(by) => change({ circumstance: circumstance + by })}
        >
          {signed(circumstance)}
        </Stepper>
      </div>
      {character && skill && (
        <pieces.TraitPicker
          traits={traitsFor(character, skill)}
          value={traits}
          onChange={(traits) => change({ traits })}
        />
      )}
    </>
  );
}

export function Audience({ options, change, hidden }: OptionProps & { hidden: boolean }) {
  return hidden
    ? (
      <p class="tag veiled only-secret">
        <Icon name="secret" />
        {t.onlySecret}
      </p>
    )
    : (
      <div class="audience">
        <pieces.VisibilityPicker
          role="gm"
          value={visibilityOf(options, false)}
          onChange={(visibility) => change({ visibility })}
        />
      </div>
    );
}

export function Purposes({ options, change }: OptionProps) {
  return (
    <div class="field purposes">
      <span>{t.purpose}</span>
      <Choice
        label={t.purpose}
        wrap
        options={entriesOf(PURPOSE_VISIBILITY).map(([purpose]) => purpose)}
        value={options.purpose}
        onChange={(purpose) =>
          change({
            purpose: purpose === options.purpose ? undefined : purpose,
            visibility: undefined,
          })}
      >
        {(purpose) => purposeName[purpose]}
      </Choice>
    </div>
  );
}

/** The rarer options, folded away. A request has no note. */
export function More(
  { options, change, children, noted = true }:
    & OptionProps
    & { children: ComponentChildren; noted?: boolean },
) {
  return (
    <details
      class="more"
      open={!!options.expanded}
      onToggle={({ currentTarget }) => {
        change({ expanded: currentTarget.open });
        if (currentTarget.open) currentTarget.scrollIntoView({ block: "nearest" });
        else currentTarget.parentElement!.scrollTo(0, 0);
      }}
      onInvalidCapture={({ currentTarget }) => currentTarget.open = true}
    >
      <summary>{t.more}</summary>
      <div class="stack">
        {children}
        <div class="fields even">
          <TextField
            label={t.label}
            maxLength={LIMITS.LABEL_LENGTH}
            value={options.label}
            onChange={(label) => change({ label })}
          />
          {noted && <NoteField value={options.note} onChange={(note) => change({ note })} />}
        </div>
      </div>
    </details>
  );
}
