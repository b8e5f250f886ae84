import { isReactionSkill } from "@/blows/blows.ts";
import { reactionCommand } from "@/blows/commands.ts";
import { hitOn, reactionCaption, stepVisibility } from "@/blows/steps.ts";
import { RollButton } from "@/compose/pieces.tsx";
import type * as P from "@/generated/protocol.ts";
import { signed, strings } from "@/i18n.ts";
import { difficultyOf } from "@/rolls/wording.ts";
import { valueOf } from "@/rules/sheet.ts";
import { charactersOf } from "@/table/select.ts";
import { codeName, common } from "@/words.ts";
import { NamedOptions, SelectField } from "../forms.tsx";
import { chosenVisibility, involvesHidden, isPlayed, now, roll, send } from "../table.ts";
import { choose, last } from "../view.ts";
import * as o from "./options.tsx";
import { DcPicker, DefenceField, SkillGrid } from "./pickers.tsx";
import { Chance, RollForm } from "./RollForm.tsx";

const t = strings({
  ask: ["Ask", "Demander"],
  askBlind: ["Ask blind", "À l’aveugle"],
  against: ["Against the defence of", "Contre la défense de"],
  useDc: ["Nobody: use the DC", "Personne : garder la DC"],
  hiddenDc: ["(hidden)", "(cachée)"],
});

interface Props extends o.OptionsState {
  character?: P.CharacterView;
  /** Several characters, who can only be asked. With neither prop, it rolls a bare d20. */
  group?: string[];
}

/** A test that the GM rolls, or asks players for. */
export function TestForm({ character, group, ...props }: Props) {
  const { options, change, reset } = props;
  const { hideDc = false } = options;
  const against = { character: options.defender ?? "", defence: options.defence ?? "PERCEPTION" };
  const skill = character || group ? last.value.skill ?? "OBS" : undefined;
  const defender = now().characters[against.character];
  const dc = defender
    ? valueOf(defender, against.defence)
    : last.value.dc ?? now().campaign.settings.default_dc;
  const hidden = involvesHidden(character?.id, defender?.id);
  // A Dodge or a Block answers a waiting hit, unless the GM gives it a difficulty or a purpose.
  const plain = !defender && last.value.dc === undefined && !options.purpose;
  const attack = character && plain && isReactionSkill(skill)
    ? hitOn(now(), character.id)
    : undefined;
  const wanted = o.visibilityOf(hidden);
  const visibility = attack ? stepVisibility(now(), attack, wanted) : wanted;
  const { modifiers, bonus } = o.testTerms(options, character, skill);
  const { label, note } = o.noteFields(options);

  // A request carries no dice, modifier or note: with one of those, the GM can only roll.
  const askable = !attack && visibility !== "secret" &&
    (!!group ||
      (!!character && isPlayed(character) && options.edge === "plain" && !modifiers.length &&
        !options.faces && !note));
  const asked = group ?? [character?.id ?? ""];

  function submit(button: string) {
    if (attack) {
      const side = { character: character!.id, skill, modifiers, ...o.throwFields(options) };
      return roll({ ...reactionCommand(attack, side), label, note, visibility });
    }
    const shared = { ...defender ? { against } : { dc }, hide_dc: hideDc, label };
    const { purpose } = options;
    if (button) {
      const visibility = button as P.Visibility;
      const request = { ...shared, characters: asked, skill: skill!, purpose, visibility };
      return send({ type: "request.open", ...request });
    }
    const test = { ...shared, ...o.throwFields(options), modifiers, note, purpose, visibility };
    return roll({ type: "roll.test", character: character?.id, skill, ...test });
  }

  function forget() {
    choose({ dc: undefined });
    chosenVisibility.value = "public";
    reset();
  }

  const askButton = (label: string, visibility: P.Visibility) => (
    <RollButton
      label={label}
      name={visibility}
      visibility={visibility}
      role="gm"
      disabled={asked.length === 0}
    />
  );
  return (
    <RollForm
      onSubmit={submit}
      onMade={forget}
      summary={
        <>
          <span>
            <b>{skill ? codeName[skill] : "D20"} {!group && signed(bonus)}</b> {attack
              ? reactionCaption(now(), attack)
              : difficultyOf({ dc, against: defender && against })}{" "}
            {hideDc && !attack && t.hiddenDc}
          </span>
          {!group && !attack && <Chance bonus={bonus} dc={dc} edge={options.edge} />}
        </>
      }
      buttons={
        <>
          {askable && askButton(t.ask, visibility)}
          {(askable ? visibility === "public" : group) && (
            askButton(t.askBlind, "blind")
          )}
          {!group && <RollButton label={common.roll} visibility={visibility} role="gm" />}
        </>
      }
    >
      {skill && (
        <SkillGrid
          character={character}
          value={skill}
          onChange={(skill) => choose({ skill })}
        />
      )}
      {!defender && (
        <DcPicker
          dc={{ value: attack ? undefined : dc, onChange: (dc) => choose({ dc }) }}
          hide={{ value: hideDc, onChange: (hideDc) => change({ hideDc }) }}
        />
      )}
      {!group && <o.Modifiers {...props} character={character} skill={skill} />}
      <o.VisibilityField hidden={hidden} />
      <o.More {...props} noted={!group}>
        <o.Purposes {...props} />
        <div class="fields even">
          <SelectField
            label={t.against}
            value={against.character}
            onChange={(defender) => change({ defender })}
          >
            <NamedOptions
              items={charactersOf(now()).filter(({ id, hidden }) =>
                id !== character?.id && !(group && hidden)
              )}
              none={t.useDc}
            />
          </SelectField>
          {defender && (
            <DefenceField
              target={defender}
              value={against.defence}
              onChange={(defence) => change({ defence })}
            />
          )}
        </div>
        {!group && <o.Faces {...props} sides={20} />}
      </o.More>
    </RollForm>
  );
}
