/** The GM's buttons on a blow: the steps that the server says are open, and no others. */
import { REACTIONS } from "@/blows/blows.ts";
import { damageCommand, reactionCommand } from "@/blows/commands.ts";
import type * as P from "@/generated/protocol.ts";
import { DICE } from "@/generated/rules.ts";
import { signed, strings } from "@/i18n.ts";
import { effectiveVisibility } from "@/rolls/visibility.ts";
import { bonusOf } from "@/rules/sheet.ts";
import { Icon } from "@/ui/Icon.tsx";
import { codeName, common, kindName } from "@/words.ts";
import { Button, QuickRoll } from "../forms.tsx";
import { involvesHidden, now, roll, send } from "../table.ts";
import { HarmButtons } from "./HarmButtons.tsx";

const t = strings({
  untake: ["Undo taking the hit", "Ne plus encaisser"],
  clash: [
    "These contradict each other. Void one, or apply the harm.",
    "Ces jets se contredisent. Annulez-en un, ou appliquez les dégâts.",
  ],
  clashBeforeDamage: [
    "The target answered twice. Undo one answer.",
    "La cible a réagi deux fois. Annulez une réaction.",
  ],
  void: (what: string) => [`Void: ${what}`, `Annuler : ${what}`],
});

interface Props {
  blow: P.BlowView;
}

const visibilityAfter = (attack: P.TestRoll): P.Visibility =>
  involvesHidden(attack.character, attack.against?.character)
    ? "secret"
    : effectiveVisibility(attack);

const take = ({ id }: P.BlowView, taken: boolean) => send({ type: "blow.take", attack: id, taken });

function DamageButtons({ blow: { attack } }: Props) {
  const visibility = visibilityAfter(attack);
  const dice = attack.weapon ? [attack.weapon.die as P.Die] : DICE;
  return (
    <>
      {dice.map((die) => (
        <QuickRoll
          key={die}
          class={attack.weapon && "primary"}
          visibility={visibility}
          onClick={() => roll({ ...damageCommand(attack, die), visibility })}
        >
          {kindName.damage} D{die}
        </QuickRoll>
      ))}
    </>
  );
}

function ReactionButtons({ blow }: Props) {
  const target = now().characters[blow.attack.against!.character!];
  const visibility = visibilityAfter(blow.attack);
  const react = (skill: P.Rollable) =>
    roll({ ...reactionCommand(blow.attack, { character: target.id, skill }), visibility });
  return (
    <>
      {REACTIONS.map((skill) => (
        <QuickRoll
          key={skill}
          visibility={visibility}
          onClick={() => react(skill)}
        >
          {codeName[skill]} {signed(bonusOf(target, skill))}
        </QuickRoll>
      ))}
      <Button onClick={() => take(blow, true)}>{common.takeHit}</Button>
    </>
  );
}

/** "Dodge 17", or "Damage 3": enough to tell two parts of one blow apart. */
function shortName(part: P.RollView, attack: string): string {
  if (part.masked || part.kind !== "opposed") {
    return `${kindName.damage} ${(part as P.DamageRoll).kept}`;
  }
  const { skill, total } = part.first.roll === attack ? part.second : part.first;
  return `${codeName[skill!]} ${total}`;
}

function Clash({ blow: { id: attack, clash = [], reactions, damages } }: Props) {
  return (
    <>
      <p class="caution" role="status">
        <Icon name="warning" />
        {damages.length > 0 ? t.clash : t.clashBeforeDamage}
      </p>
      {[...reactions, ...damages].filter(({ id }) => clash.includes(id)).map((part) => (
        <Button
          key={part.id}
          class="danger"
          icon="undo"
          onClick={() => send({ type: "roll.void", roll: part.id })}
        >
          {t.void(shortName(part, attack))}
        </Button>
      ))}
    </>
  );
}

export const isUnsettled = ({ open, clash }: P.BlowView): boolean => open.length > 0 || !!clash;

export function blowButtons(blow: P.BlowView) {
  const { open, clash, damages, harm, taken } = blow;
  return isUnsettled(blow) && (
    <>
      {clash && <Clash blow={blow} />}
      {open.includes("wound") && <HarmButtons damage={damages[0] as P.DamageRoll} offered={harm} />}
      {open.includes("damage") && <DamageButtons blow={blow} />}
      {open.includes("reaction") && <ReactionButtons blow={blow} />}
      {taken && <Button icon="undo" onClick={() => take(blow, false)}>{t.untake}</Button>}
    </>
  );
}
