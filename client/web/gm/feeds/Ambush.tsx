import { useState } from "preact/hooks";
import { RollButton } from "@/compose/pieces.tsx";
import type * as P from "@/generated/protocol.ts";
import { signed, strings } from "@/i18n.ts";
import { valueOf } from "@/rules/sheet.ts";
import { partyOf } from "@/table/select.ts";
import { Choice, Toggle } from "@/ui/controls.tsx";
import { common } from "@/words.ts";
import { likelyLurker } from "../cast/bands.ts";
import { Faces, Modifiers, testTerms, throwFields, useOptions } from "../desk/options.tsx";
import { FormDialog, SkillField, toggled } from "../forms.tsx";
import { labelOf, now, npcsOf, roll } from "../table.ts";
import { words } from "../words.ts";

const t = strings({
  lurker: ["Who sneaks up", "Qui s’approche"],
  victims: ["Against the Perception of", "Contre la Perception de"],
});

/** One secret stealth roll, set against every Perception on the other side. */
export function Ambush() {
  const [lurker, setLurker] = useState(() => likelyLurker()?.id ?? "");
  const [skill, setSkill] = useState<P.Rollable>("DEX");
  const [spared, setSpared] = useState<string[]>([]);
  const { options, change } = useOptions();
  const character = lurker ? now().characters[lurker] : undefined;
  const [party, npcs] = [partyOf(now()), npcsOf(now())];
  const others = character?.party ? npcs : party;
  const characters = others.map(({ id }) => id).filter((id) => !spared.includes(id));
  const { modifiers, bonus } = testTerms(options, character, skill);

  const sneak = () =>
    roll({
      type: "roll.test",
      ...character && { character: character.id, skill },
      against: { characters },
      purpose: "stealth",
      visibility: "secret",
      label: words.ambush,
      modifiers,
      ...throwFields(options),
    });

  return (
    <FormDialog
      title={words.ambush}
      onSubmit={sneak}
      submit={
        <RollButton
          label={`${common.roll} D20 ${signed(bonus)}`}
          visibility="secret"
          role="gm"
          disabled={characters.length === 0}
          autofocus
        />
      }
    >
      <div class="field">
        <span aria-hidden="true">{t.lurker}</span>
        <Choice
          label={t.lurker}
          wrap
          options={["", ...[...npcs, ...party].map(({ id }) => id)]}
          value={lurker}
          onChange={setLurker}
        >
          {(id) => labelOf(id) || common.noCharacter}
        </Choice>
      </div>
      {character && <SkillField value={skill} onChange={setSkill} />}
      <Modifiers options={options} change={change} character={character} skill={skill} />
      <div class="field">
        <span aria-hidden="true">{t.victims}</span>
        <div class="cluster" role="group" aria-label={t.victims}>
          {others.map((other) => (
            <Toggle
              key={other.id}
              on={!spared.includes(other.id)}
              onChange={(on) => setSpared(toggled(spared, other.id, !on))}
            >
              {labelOf(other.id)} <b>{valueOf(other, "PERCEPTION")}</b>
            </Toggle>
          ))}
        </div>
      </div>
      <Faces sides={20} options={options} change={change} />
    </FormDialog>
  );
}
