import { useState } from "preact/hooks";
import { RollButton } from "@/compose/pieces.tsx";
import type * as P from "@/generated/protocol.ts";
import { signed, strings } from "@/i18n.ts";
import { codeName, common } from "@/words.ts";
import { NamedOptions, SelectField, SkillField } from "../forms.tsx";
import { involvesHidden, labelOf, roll } from "../table.ts";
import { choose, last } from "../view.ts";
import { words } from "../words.ts";
import * as o from "./options.tsx";
import { targetFor, targetsOf } from "./pickers.tsx";
import { RollForm } from "./RollForm.tsx";

const t = strings({
  pick: ["Choose…", "Choisir…"],
  tie: ["A tie goes to", "L’égalité profite à"],
  coin: ["A coin toss", "Pile ou face"],
  versus: ["vs", "contre"],
});

function sideOf(options: o.Options, character: P.CharacterView, skill: P.Rollable): P.OpposedSide {
  const { modifiers } = o.testTerms(options, character, skill);
  return { character: character.id, skill, modifiers, ...o.throwFields(options) };
}

export function OpposedForm(
  { character, ...props }: o.OptionsState & { character: P.CharacterView },
) {
  const theirProps = o.useOptions();
  const [options, theirs] = [props.options, theirProps.options];
  const [theirSkill, setTheirSkill] = useState<P.Rollable>();
  const [attacker, setAttacker] = useState<P.Side | "">("");
  const others = Object.values(targetsOf(character)).flat();
  const { target: opponent, aim } = targetFor(character);
  const skill = last.value.skill ?? "FOR";
  const answer = theirSkill ?? skill;
  const hidden = involvesHidden(character.id, opponent?.id);
  const visibility = o.visibilityOf(hidden);

  const name = labelOf(character.id);
  const theirName = labelOf(opponent?.id) || words.opponent;

  function reset() {
    props.reset();
    theirProps.reset();
    setTheirSkill(undefined);
    setAttacker("");
  }

  const oppose = () =>
    roll({
      type: "roll.opposed",
      first: sideOf(options, character, skill),
      second: sideOf(theirs, opponent!, answer),
      attacker: attacker || undefined,
      purpose: options.purpose,
      visibility,
      ...o.noteFields(options),
    });

  return (
    <RollForm
      onSubmit={oppose}
      onMade={reset}
      summary={opponent && (
        <span>
          <b>{codeName[skill]} {signed(o.testTerms(options, character, skill).bonus)}</b> {t.versus}
          {" "}
          <b>{codeName[answer]} {signed(o.testTerms(theirs, opponent, answer).bonus)}</b>
        </span>
      )}
      buttons={<RollButton label={common.roll} visibility={visibility} role="gm" />}
    >
      <div class="side-form" role="group" aria-label={name}>
        <div class="fields even">
          <SkillField value={skill} onChange={(skill) => choose({ skill })} />
          <SelectField<P.Side | ""> label={t.tie} value={attacker} onChange={setAttacker}>
            <option value="">{t.coin}</option>
            <option value="first">{name}</option>
            <option value="second">{theirName}</option>
          </SelectField>
        </div>
        <o.Modifiers {...props} character={character} skill={skill} />
      </div>
      <div class="side-form" role="group" aria-label={words.opponent}>
        <div class="fields even">
          <SelectField
            label={words.opponent}
            required
            value={opponent?.id ?? ""}
            onChange={aim}
          >
            <NamedOptions items={others} none={t.pick} />
          </SelectField>
          <SkillField value={answer} onChange={setTheirSkill} />
        </div>
        <o.Modifiers {...theirProps} character={opponent} skill={answer} />
      </div>
      <o.VisibilityField hidden={hidden} />
      <o.More {...props}>
        <o.Purposes {...props} />
        {([[name, props], [theirName, theirProps]] as const).map(
          ([name, side], place) => (
            <div key={place} class="labelled" role="group" aria-label={name}>
              <b>{name}</b>
              <o.Faces {...side} sides={20} />
            </div>
          ),
        )}
      </o.More>
    </RollForm>
  );
}
