import { useState } from "preact/hooks";
import { FacesInput } from "@/compose/pieces.tsx";
import type * as P from "@/generated/protocol.ts";
import { LIMITS } from "@/generated/rules.ts";
import { signed, strings } from "@/i18n.ts";
import { facesOf } from "@/rolls/faces.ts";
import { modifierText } from "@/rolls/verdict.ts";
import { Choice, Section } from "@/ui/controls.tsx";
import { Icon } from "@/ui/Icon.tsx";
import { common } from "@/words.ts";
import { Button, Form, NumberField, SkillField } from "../forms.tsx";
import { words } from "../words.ts";

const FORGOTTEN = [-3, -2, -1, 1, 2, 3];

const t = strings({
  amend: ["Amend", "Rectifier"],
  forgotten: ["A forgotten modifier", "Un modificateur oublié"],
  side: ["Whose test", "Le test de"],
});

type Fields = Omit<P.RollAmend, "type" | "roll">;

interface Props {
  roll: Exclude<P.OpenRoll, P.WearRoll>;
  onAmend(fields: Fields): Promise<unknown>;
}

function Changes({ roll, side, onAmend }: Props & { side?: P.Side }) {
  const [fields, setFields] = useState<Fields>({});
  const change = (more: Fields) => setFields({ ...fields, ...more });
  const thrown = roll.kind === "opposed" ? roll[side!] : roll;
  const modifiers = "modifiers" in thrown &&
    (fields.modifiers ??
      thrown.modifiers.filter(({ kind }) => kind !== "skill") as P.ModifierInput[]);
  const skill = "skill" in thrown && thrown.character && thrown.skill;
  const dice = roll.kind === "opposed"
    ? thrown.faces.map(() => 20)
    : facesOf(roll).map(({ sides }) => sides);
  return (
    <Form onSubmit={() => onAmend({ ...fields, side })}>
      {modifiers && (
        <div class="choice" role="group" aria-label={t.forgotten}>
          {FORGOTTEN.map((value) => (
            <Button
              key={value}
              onClick={() => change({ modifiers: [...modifiers, { kind: "circumstance", value }] })}
            >
              {signed(value)}
            </Button>
          ))}
        </div>
      )}
      {modifiers && modifiers.length > 0 && (
        <div class="cluster">
          {modifiers.map((modifier, place) => (
            <button
              key={place}
              type="button"
              aria-label={common.remove(modifierText({ label: "", ...modifier }))}
              onClick={() => change({ modifiers: modifiers.toSpliced(place, 1) })}
            >
              {modifierText({ label: "", ...modifier })} <Icon name="cross" />
            </button>
          ))}
        </div>
      )}
      <div class="fields">
        {skill && (
          <SkillField
            value={fields.skill ?? skill}
            onChange={(skill) => change({ skill })}
          />
        )}
        {roll.kind === "test" && roll.dc !== null && (
          <NumberField
            label="DC"
            min={-LIMITS.NUMBER}
            max={LIMITS.NUMBER}
            value={fields.dc ?? roll.dc}
            onChange={(dc) => change({ dc })}
          />
        )}
        {thrown.physical && (
          <div class="field">
            <span>{words.physical}</span>
            <FacesInput
              dice={dice}
              value={fields.faces ?? thrown.faces}
              onChange={(faces) => change({ faces: faces as number[] })}
            />
          </div>
        )}
        <button type="submit" class="primary" disabled={Object.keys(fields).length === 0}>
          {t.amend}
        </button>
      </div>
    </Form>
  );
}

/** Only what the server would accept is offered: never a server die's face, nor a cited test. */
export function Amend(props: Props) {
  const { roll } = props;
  const sides = (["first", "second"] as const)
    .filter((side) => roll.kind === "opposed" && !roll[side].roll);
  const [side, setSide] = useState(sides.at(0));
  if (roll.kind === "damage" ? !roll.physical : roll.kind === "opposed" && !side) return null;
  return (
    <Section title={t.amend}>
      {roll.kind === "opposed" && (
        <Choice label={t.side} options={sides} value={side} onChange={setSide}>
          {(side) =>
            roll[side].character_name}
        </Choice>
      )}
      <Changes key={side} {...props} side={side} />
    </Section>
  );
}
