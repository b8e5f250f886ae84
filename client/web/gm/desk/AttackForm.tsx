import { RollButton } from "@/compose/pieces.tsx";
import type * as P from "@/generated/protocol.ts";
import { signed, strings } from "@/i18n.ts";
import { difficultyOf } from "@/rolls/wording.ts";
import { bonusOf, ROLL_GROUPS, valueOf } from "@/rules/sheet.ts";
import { Choice } from "@/ui/controls.tsx";
import { codeName, common, weaponName } from "@/words.ts";
import { involvesHidden, labelOf, roll } from "../table.ts";
import { choose, last } from "../view.ts";
import * as o from "./options.tsx";
import { DefenceField, targetFor, TargetPicker } from "./pickers.tsx";
import { Chance, RollForm } from "./RollForm.tsx";

const t = strings({
  weapon: ["Weapon", "Arme"],
  attack: (name: string) => [`Attack ${name}`, `Attaquer ${name}`],
});

interface AttackChoice {
  name: string;
  skill: P.Rollable;
  /** A bare skill has none. */
  die?: number;
}

export function AttackForm(
  { character, ...props }: o.OptionsState & { character: P.CharacterView },
) {
  const { options, change, reset } = props;
  const weapons: AttackChoice[] = character.weapons?.length
    ? character.weapons
    : ROLL_GROUPS.combat.map((skill) => ({ name: codeName[skill], skill }));
  const weapon = weapons.find(({ name }) => name === last.value.weapon) ?? weapons[0];
  const { target, aim } = targetFor(character);
  const defence = options.defence ?? "RESISTANCE_PHYSIQUE";
  const hidden = involvesHidden(character.id, target?.id);
  const visibility = o.visibilityOf(hidden);
  const { modifiers, bonus } = o.testTerms(options, character, weapon.skill);
  const dc = target && valueOf(target, defence);

  const attack = () =>
    roll({
      type: "roll.test",
      character: character.id,
      ...weapon.die ? { weapon: weapon.name } : { skill: weapon.skill },
      against: { character: target!.id, defence },
      modifiers,
      visibility,
      ...o.throwFields(options),
      ...o.noteFields(options),
    });

  return (
    <RollForm
      onSubmit={attack}
      onMade={reset}
      summary={dc !== undefined && (
        <>
          <span>
            <b>{weaponName(weapon.name)} {signed(bonus)}</b>{" "}
            {difficultyOf({ dc, against: { defence } })}
          </span>
          <Chance bonus={bonus} dc={dc} edge={options.edge} />
        </>
      )}
      buttons={
        <RollButton
          label={target ? t.attack(labelOf(target.id)) : common.chooseTarget}
          visibility={visibility}
          role="gm"
          disabled={!target}
        />
      }
    >
      <div class="field">
        <span aria-hidden="true">{t.weapon}</span>
        <Choice
          label={t.weapon}
          wrap
          options={weapons}
          value={weapon}
          onChange={({ name }) => choose({ weapon: name })}
        >
          {({ name, skill, die }) => (
            <>
              {weaponName(name)} <b>{signed(bonusOf(character, skill))}</b>{" "}
              {die && <small>D{die}</small>}
            </>
          )}
        </Choice>
      </div>
      <TargetPicker
        character={character}
        value={target?.id}
        onChange={aim}
      />
      <o.Modifiers {...props} character={character} skill={weapon.skill} />
      <o.VisibilityField hidden={hidden} />
      <o.More {...props}>
        <DefenceField target={target} value={defence} onChange={(defence) => change({ defence })} />
        <o.Faces {...props} sides={20} />
      </o.More>
    </RollForm>
  );
}
