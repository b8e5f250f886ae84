/** The parts that a roll is put together from. Each is controlled by its props. */
import { useEffect, useRef } from "preact/hooks";
import type * as P from "../generated/protocol.ts";
import { DICE } from "../generated/rules.ts";
import { percent, signed, strings } from "../i18n.ts";
import { Die } from "../rolls/Die.tsx";
import type { Trait } from "../rules/sheet.ts";
import { Choice, type Controlled, NumberInput, Stepper, Toggle } from "../ui/controls.tsx";
import { Icon } from "../ui/Icon.tsx";
import { common, edgeName, visibilityName } from "../words.ts";

const t = strings({
  edge: ["Advantage or disadvantage", "Avantage ou désavantage"],
  traits: ["Talents and conditions", "Talents et états"],
  visibility: ["Who sees the result", "Qui voit le résultat"],
  odds: (chance: string) => [`${chance} chance`, `${chance} de chances`],
  face: (
    sides: number,
    place: number,
  ) => [`Face of die ${place} (D${sides})`, `Face du dé ${place} (D${sides})`],
});

const forPlayer = strings({
  public: ["Everyone sees the result", "Tout le monde voit le résultat"],
  private: ["Only you and the GM see it", "Seuls vous et le MJ le voyez"],
  blind: ["Only the GM sees the result", "Seul le MJ voit le résultat"],
  secret: ["Nobody else knows of it", "Personne d’autre n’en sait rien"],
});

const forGm = strings({
  private: ["Only you and its player see it", "Seuls vous et son joueur le voyez"],
  blind: ["Only you see the result", "Vous seul voyez le résultat"],
});

/** Who will see a roll, for its button. */
export function whoSees(visibility: P.Visibility, role: P.Role): string {
  const differs = role === "gm" && (visibility === "private" || visibility === "blind");
  return differs ? forGm[visibility] : forPlayer[visibility];
}

export function EdgePicker(props: Controlled<P.Edge>) {
  const options: P.Edge[] = ["disadvantage", "plain", "advantage"];
  return <Choice label={t.edge} options={options} {...props}>{(edge) => edgeName[edge]}</Choice>;
}

export function DiePicker({ dice = DICE, ...props }: Controlled<P.Die> & { dice?: P.Die[] }) {
  return (
    <div class="die-picker">
      <Choice label={common.die} options={dice} {...props}>
        {(die) => (
          <>
            <Die sides={die} tone={die === props.value ? "gold" : "hollow"} />
            <span class="visually-hidden">D{die}</span>
          </>
        )}
      </Choice>
    </div>
  );
}

export function VisibilityPicker({ role, ...rest }: Controlled<P.Visibility> & { role: P.Role }) {
  const options: P.Visibility[] = ["public", "private", "blind"];
  return (
    <Choice<P.Visibility>
      label={t.visibility}
      options={role === "gm" ? [...options, "secret"] : options}
      {...rest}
    >
      {(visibility) => (
        <>
          <Icon name={visibility} />
          {visibilityName[visibility]}
        </>
      )}
    </Choice>
  );
}

/** A one-off bonus or penalty. */
export function CircumstancePicker({ value, onChange }: Controlled<number>) {
  return (
    <div class="labelled">
      <span>{common.circumstance}</span>
      <Stepper label={common.circumstance} onStep={(by) => onChange(value + by)}>
        {signed(value)}
      </Stepper>
    </div>
  );
}

/** `traits` come from traitsFor. Those always on are only shown; `value` holds the labels chosen. */
export function TraitPicker(
  { traits, value, onChange }: Controlled<string[]> & { traits: Trait[] },
) {
  if (traits.length === 0) return null;
  return (
    <div class="cluster" role="group" aria-label={t.traits}>
      {traits.map(({ label, value: bonus, always }, index) =>
        always
          ? (
            <span key={index} class="chip">
              <b>{signed(bonus)}</b> {label}
            </span>
          )
          : (
            <Toggle
              key={index}
              on={value.includes(label)}
              onChange={(on) =>
                onChange(on ? [...value, label] : value.filter((other) => other !== label))}
            >
              <b>{signed(bonus)}</b> {label}
            </Toggle>
          )
      )}
    </div>
  );
}

/** A roll's `modifiers`, from what TraitPicker and CircumstancePicker hold. */
export function chosenModifiers(
  traits: Trait[],
  chosen: string[],
  circumstance: number,
): P.ModifierInput[] {
  const modifiers = traits.filter(({ label, always }) => !always && chosen.includes(label))
    .map(({ kind, label, value }) => ({ kind, label, value }));
  return circumstance ? [...modifiers, { kind: "circumstance", value: circumstance }] : modifiers;
}

export function Odds({ chance }: { chance: number }) {
  // Neither end is ever rounded to a certainty.
  const shown = chance > 0 && chance < 1 ? Math.min(0.99, Math.max(0.01, chance)) : chance;
  return (
    <span class="odds">
      <span class="gauge">
        <i style={{ width: `${chance * 100}%` }} />
      </span>
      {t.odds(percent(shown))}
    </span>
  );
}

/** One required field for each physical die. `dice` holds their sizes. */
export function FacesInput(
  { dice, value, onChange }: Controlled<(number | undefined)[]> & { dice: number[] },
) {
  return (
    <div class="cluster">
      {dice.map((sides, place) => (
        <NumberInput
          key={place}
          label={t.face(sides, place + 1)}
          placeholder={`D${sides}`}
          required
          min={1}
          max={sides}
          value={value[place]}
          onChange={(face) =>
            onChange(dice.map((_, other) => other === place ? face : value[other]))}
        />
      ))}
    </div>
  );
}

interface FacePadProps {
  sides: number;
  label: string;
  picked?: (number | undefined)[];
  /** While set, the pad does not scroll into view: a choice above it comes first. */
  waits?: boolean;
  onPick(face: number): void;
}

/** Every face of one die, to tap what the table shows. */
export function FacePad({ sides, label, picked, waits, onPick }: FacePadProps) {
  const pad = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (!waits) pad.current?.scrollIntoView({ block: "nearest" });
  }, [waits]);
  return (
    <div ref={pad} class="face-pad" role="group" aria-label={label} data-repeats>
      {Array.from({ length: sides }, (_, index) => index + 1).map((face) => (
        <button
          key={face}
          type="button"
          aria-pressed={picked?.includes(face)}
          onClick={() => onPick(face)}
        >
          {face}
        </button>
      ))}
    </div>
  );
}

interface RollButtonProps {
  label: string;
  visibility: P.Visibility;
  role: P.Role;
  disabled?: boolean;
  autofocus?: boolean;
  name?: string;
  /** With none, it submits its form. */
  onClick?(): void;
}

/** Says what it rolls, and who will see it. */
export function RollButton({ label, visibility, role, ...rest }: RollButtonProps) {
  return (
    <button
      type={rest.onClick ? "button" : "submit"}
      class={`primary roll-button ${visibility}`}
      {...rest}
    >
      <b>{label}</b>{" "}
      <small>
        <Icon name={visibility} />
        {whoSees(visibility, role)}
      </small>
    </button>
  );
}
