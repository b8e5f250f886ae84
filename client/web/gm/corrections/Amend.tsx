import { useState } from "preact/hooks";
import { FacesInput } from "@/compose/pieces.tsx";
import type * as P from "@/generated/protocol.ts";
import { LIMITS } from "@/generated/rules.ts";
import { api } from "@/http.ts";
import { numeral, signed, strings } from "@/i18n.ts";
import { keptAmong } from "@/rolls/kinds/kind.ts";
import { facesOf } from "@/rolls/registry.ts";
import { difficultyOf, modifierText } from "@/rolls/wording.ts";
import { sumOf } from "@/rules/sheet.ts";
import { Choice, Section } from "@/ui/controls.tsx";
import { Icon } from "@/ui/Icon.tsx";
import { Trouble, useLoading } from "@/ui/loading.tsx";
import { common, markName } from "@/words.ts";
import { Button, Form, NumberField, SkillField } from "../forms.tsx";
import { labelOf, now, table } from "../table.ts";
import { afterSkillChange } from "./skillChange.ts";

const FORGOTTEN = [-3, -2, -1, 1, 2, 3];

const t = strings({
  amend: ["Amend", "Rectifier"],
  forgotten: ["A forgotten modifier", "Un modificateur oublié"],
  counted: ["What will count", "Ce qui comptera"],
  total: ["New total:", "Nouveau total :"],
  dropsRuling: [
    "Amending drops your ruling: the dice decide again.",
    "Rectifier efface votre arbitrage : les dés décident de nouveau.",
  ],
  side: ["Whose test", "Le test de"],
});

type GivenModifier = Required<P.ModifierInput>;
type Fields = Omit<P.RollAmend, "type" | "roll">;

interface Props {
  roll: P.OpenRoll;
  onAmend(fields: Fields): Promise<unknown>;
}

function NewTotal(
  { faces, edge, modifiers, dc }:
    & Pick<P.CheckView, "faces" | "edge" | "modifiers">
    & { dc: number | null },
) {
  const total = (edge === "disadvantage" ? Math.min : Math.max)(...faces) + sumOf(modifiers);
  // A face that is being retyped has no value yet.
  return Number.isNaN(total) ? null : (
    <output>
      {t.total} <b>{numeral(total)}</b> {difficultyOf({ dc })}
    </output>
  );
}

function AmendForm({ roll, side, onAmend }: Props & { side?: P.Side }) {
  const [fields, setFields] = useState<Fields>({});
  const change = (more: Fields) => setFields({ ...fields, ...more });
  const thrown = roll.kind === "opposed" ? roll[side!] : roll;
  const recorded = "modifiers" in thrown ? thrown.modifiers : undefined;
  // Only the roll's own modifiers and the GM's are sent. The server alone reads the sheet.
  const given = (fields.modifiers ?? recorded?.filter(({ kind }) => kind !== "skill") ??
    []) as GivenModifier[];
  const skill = "skill" in thrown && thrown.character && thrown.skill;
  const past = useLoading(
    async () =>
      fields.skill && await api<P.StateView>(table.link, "state", { query: { at: roll.id } }),
    [!!fields.skill],
  );
  const skillChange = skill && fields.skill && past.value && {
    from: skill,
    to: fields.skill,
    then: past.value.characters[thrown.character!],
    today: now().characters[thrown.character!],
  };
  const counted = skillChange
    ? afterSkillChange(given, skillChange)
    : [...recorded?.filter(({ kind }) => kind === "skill") ?? [], ...given];
  const known = !fields.skill || !!skillChange;
  const changed = Object.values(fields).some((value) => value !== undefined);
  const dc = roll.kind === "test" ? fields.dc ?? roll.dc : null;
  const drawn = roll.kind === "opposed" ? keptAmong(20, roll[side!]) : facesOf(roll);
  const faces = fields.faces ?? drawn.map(({ face }) => face);
  const dice = drawn.map(({ sides }) => sides);

  return (
    <Form onSubmit={() => onAmend({ ...fields, side })}>
      {recorded && (
        <div class="choice" role="group" aria-label={t.forgotten}>
          {FORGOTTEN.map((value) => (
            <Button
              key={value}
              onClick={() =>
                change({ modifiers: [...given, { kind: "circumstance", label: "", value }] })}
            >
              {signed(value)}
            </Button>
          ))}
        </div>
      )}
      {!!past.error && <Trouble error={past.error} retry={past.retry} />}
      {recorded && known && (
        <div class="cluster counted" role="group" aria-label={t.counted}>
          {counted.map((modifier, place) =>
            given.includes(modifier as GivenModifier)
              ? (
                <button
                  key={place}
                  type="button"
                  aria-label={common.remove(modifierText(modifier))}
                  onClick={() => change({ modifiers: given.filter((other) => other !== modifier) })}
                >
                  {modifierText(modifier)} <Icon name="cross" />
                </button>
              )
              : <span key={place} class="chip">{modifierText(modifier)}</span>
          )}
          {changed && "skill" in thrown && (
            <NewTotal faces={faces} edge={thrown.edge} modifiers={counted} dc={dc} />
          )}
        </div>
      )}
      <div class="fields">
        {skill && (
          <SkillField
            value={fields.skill ?? skill}
            // Naming the same skill would have the server read today's sheet again.
            onChange={(chosen) => change({ skill: chosen === skill ? undefined : chosen })}
          />
        )}
        {dc !== null && (
          <NumberField
            label="DC"
            min={-LIMITS.NUMBER}
            max={LIMITS.NUMBER}
            value={dc}
            onChange={(dc) => change({ dc })}
          />
        )}
        {thrown.physical && (
          <div class="field">
            <span>{markName.physical}</span>
            <FacesInput
              dice={dice}
              value={faces}
              onChange={(faces) => change({ faces: faces as number[] })}
            />
          </div>
        )}
        <button type="submit" class="primary" disabled={!changed || !known}>{t.amend}</button>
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
  return (
    <Section title={t.amend}>
      {roll.overruled && (
        <p class="caution">
          <Icon name="warning" />
          {t.dropsRuling}
        </p>
      )}
      {roll.kind === "opposed" && (
        <Choice label={t.side} options={sides} value={side} onChange={setSide}>
          {(side) =>
            labelOf(roll[side].character) || "D20"}
        </Choice>
      )}
      <AmendForm key={side} {...props} side={side} />
    </Section>
  );
}
