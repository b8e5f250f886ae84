/** The GM's buttons on a blow: the steps that the server says are open, and the ways to end it. */
import { REACTIONS } from "@/blows/blows.ts";
import { damageCommand, reactionCommand } from "@/blows/commands.ts";
import { stepVisibility } from "@/blows/steps.ts";
import type * as P from "@/generated/protocol.ts";
import { DICE } from "@/generated/rules.ts";
import { signed, strings } from "@/i18n.ts";
import { effectiveVisibility, isPublic, isWider } from "@/rolls/visibility.ts";
import { bonusOf } from "@/rules/sheet.ts";
import { Icon } from "@/ui/Icon.tsx";
import { codeName, common, kindName } from "@/words.ts";
import { NextVisibility } from "../desk/NextVisibility.tsx";
import { Button, QuickRoll } from "../forms.tsx";
import { chosenVisibility, now, publicView, roll, send, stillHidden } from "../table.ts";
import { HarmButtons } from "./HarmButtons.tsx";

const t = strings({
  untake: ["Undo taking the hit", "Ne plus encaisser"],
  noHarm: ["No harm", "Sans effet"],
  reopen: ["Reopen the blow", "Rouvrir le coup"],
  revealDodge: ["Reveal the dodge", "Révéler l’esquive"],
  unseenDodge: [
    "The players have not seen this dodge succeed, and still wait.",
    "Les joueurs n’ont pas vu cette esquive réussir, et attendent toujours.",
  ],
  clash: [
    "These contradict each other. Choose what stands.",
    "Ces jets se contredisent. Choisissez ce qui compte.",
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

const visibilityAfter = (attack: P.TestRoll) =>
  stepVisibility(now(), attack, chosenVisibility.value);

const setClosed = ({ id }: P.BlowView, closed: boolean) =>
  send({ type: "blow.close", attack: id, closed });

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

function Caution({ text }: { text: string }) {
  return (
    <p class="caution" role="status">
      <Icon name="warning" />
      {text}
    </p>
  );
}

/** Voiding the only damage roll would settle nothing: its player would be offered another. */
function VoidButtons({ blow: { id: attack, clash = [], reactions, damages } }: Props) {
  const parts = [...reactions, ...damages.length > 1 ? damages : []];
  return (
    <>
      {parts.filter(({ id }) => clash.includes(id)).map((part) => (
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

/** The dodge that stopped this blow, while players who were not shown it wait for the next step. */
function unseenDodge({ id, attack, outcome, closed, wounds, reactions }: P.BlowView) {
  if (outcome !== "dodged" || closed || wounds.length > 0) return;
  const dodge = reactions.find((roll) =>
    !roll.masked && roll.kind === "opposed" && roll[roll.outcome].skill === "ESQUIVE" &&
    !roll[roll.outcome].roll && isWider(effectiveVisibility(attack), effectiveVisibility(roll))
  );
  const awaited = isPublic(attack)
    ? publicView.state.value?.blows[id]?.awaits
    : attack.visibility === "private";
  return awaited ? dodge : undefined;
}

export const isUnsettled = (blow: P.BlowView): boolean =>
  blow.open.length > 0 || !!blow.clash || !!unseenDodge(blow);

export function blowButtons(blow: P.BlowView) {
  const { open, clash, damages, harm, taken, closed, outcome } = blow;
  if (closed) {
    return (
      <Button class="quiet" icon="undo" onClick={() => setClosed(blow, false)}>{t.reopen}</Button>
    );
  }
  if (!isUnsettled(blow)) return false;
  const dodge = unseenDodge(blow);
  // Nothing is lighter than fatigue, so a won block against it leaves no harm.
  const harmless = !!dodge || (outcome === "blocked" && harm?.length === 1);
  const noHarm = outcome !== "missed" && (
    <Button
      class={harmless ? "primary" : undefined}
      onClick={() => setClosed(blow, true)}
    >
      {t.noHarm}
    </Button>
  );
  return (
    <>
      {clash && <Caution text={damages.length > 0 ? t.clash : t.clashBeforeDamage} />}
      {dodge && !clash && <Caution text={t.unseenDodge} />}
      {harmless && noHarm}
      {dodge && !stillHidden(dodge) && (
        <Button
          icon="public"
          onClick={() => send({ type: "roll.reveal", roll: dodge.id })}
        >
          {t.revealDodge}
        </Button>
      )}
      {open.includes("wound") && (
        <HarmButtons damage={damages[0] as P.DamageRoll} offered={harm} secondary={harmless} />
      )}
      {open.includes("damage") && <DamageButtons blow={blow} />}
      {open.includes("reaction") && <ReactionButtons blow={blow} />}
      <VoidButtons blow={blow} />
      {taken && <Button icon="undo" onClick={() => take(blow, false)}>{t.untake}</Button>}
      {!harmless && noHarm}
      {open.some((step) => step !== "wound") && <NextVisibility />}
    </>
  );
}
