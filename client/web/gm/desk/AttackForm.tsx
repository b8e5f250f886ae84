import { RollButton } from "@/compose/pieces.tsx";
import type * as P from "@/generated/protocol.ts";
import { signed, strings } from "@/i18n.ts";
import { difficultyOf } from "@/rolls/wording.ts";
import { bonusOf, ROLL_GROUPS, valueOf } from "@/rules/sheet.ts";
import { Choice } from "@/ui/controls.tsx";
import { codeName, common, weaponName } from "@/words.ts";
import { involvesHidden, labelOf, roll } from "../table.ts";
import { choose, last } from "../view.ts";
import { useAllies } from "./Allies.tsx";
import * as o from "./options.tsx";
import { DefenceField, targetFor, TargetPicker } from "./pickers.tsx";
import { Chance, RollForm } from "./RollForm.tsx";

const t = strings({
  weapon: ["Weapon", "Arme"],
  together: (
    count: number,
    name: string,
  ) => [`${count} attack ${name}`, `Attaquer ${name} à ${count}`],
  resume: (count: number) => [`Resume: ${count} left`, `Reprendre : encore ${count}`],
  attack: (name: string) => [`Attack ${name}`, `Attaquer ${name}`],
});

interface AttackChoice {
  name: string;
  skill: P.Rollable;
  /** A bare skill has none. */
  die?: number;
}

function weaponsOf(character: P.CharacterView) {
  const weapons: AttackChoice[] = character.weapons?.length
    ? character.weapons
    : ROLL_GROUPS.combat.map((skill) => ({ name: codeName[skill], skill }));
  return { weapons, weapon: weapons.find(({ name }) => name === last.value.weapon) ?? weapons[0] };
}

export function AttackForm(
  { character, ...props }: o.OptionsState & { character: P.CharacterView },
) {
  const { options, change, reset } = props;
  const { weapons, weapon } = weaponsOf(character);
  const { target, aim } = targetFor(character);
  const defence = options.defence ?? "RESISTANCE_PHYSIQUE";
  const hidden = involvesHidden(character.id, target?.id);
  const visibility = o.visibilityOf(hidden);
  const { bonus } = o.testTerms(options, character, weapon.skill);
  const dc = target && valueOf(target, defence);

  const allies = useAllies(character, target?.id, !!options.faces);

  function attack(attacker: P.CharacterView) {
    const { name, skill, die } = weaponsOf(attacker).weapon;
    const { modifiers } = o.testTerms(options, attacker, skill);
    return roll({
      type: "roll.test",
      character: attacker.id,
      ...die ? { weapon: name } : { skill },
      against: { character: target!.id, defence },
      modifiers,
      visibility,
      ...o.throwFields(options),
      ...o.noteFields(options),
    });
  }

  return (
    <RollForm
      onSubmit={() => allies.inTurn(attack, visibility)}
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
          label={!target
            ? common.chooseTarget
            : allies.resumes
            ? t.resume(allies.count)
            : allies.count > 1
            ? t.together(allies.count, labelOf(target.id))
            : t.attack(labelOf(target.id))}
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
      {allies.picker}
      <o.Modifiers {...props} character={character} skill={weapon.skill} />
      <o.VisibilityField hidden={hidden} />
      <o.More {...props}>
        <DefenceField target={target} value={defence} onChange={(defence) => change({ defence })} />
        <o.Faces {...props} sides={20} />
      </o.More>
    </RollForm>
  );
}
