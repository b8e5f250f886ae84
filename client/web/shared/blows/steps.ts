/** Which waiting hit a loose roll answers, so that no way of rolling leaves a step open. */
import type { Redirect } from "../compose/TypedRoll.tsx";
import type * as P from "../generated/protocol.ts";
import { strings } from "../i18n.ts";
import { effectiveVisibility, narrowest } from "../rolls/visibility.ts";
import { edgeFields } from "../rules/odds.ts";
import { characterLabel } from "../table/select.ts";
import { isReactionSkill } from "./blows.ts";
import { damageCommand, reactionCommand } from "./commands.ts";

const t = strings({
  reacts: (name: string, total: number) => [
    `Answers the hit by ${name} (${total})`,
    `Répond au coup porté par ${name} (${total})`,
  ],
  damages: (target?: string) =>
    target
      ? [`Damage of the hit on ${target}`, `Dégâts du coup porté à ${target}`]
      : ["Damage of the waiting hit", "Dégâts du coup en attente"],
});

/** The blows in which this seat may now take a step, oldest first. */
export const blowsOpenFor = (state: P.StateView, step: P.BlowStep): P.BlowView[] =>
  Object.values(state.blows).filter(({ open }) => open.includes(step))
    .sort((a, b) => a.attack.at.localeCompare(b.attack.at));

/** The oldest attack that this character may still dodge or block. */
export const hitOn = (state: P.StateView, character?: string | null): P.TestRoll | undefined =>
  blowsOpenFor(state, "reaction").find(({ attack }) => attack.against?.character === character)
    ?.attack;

/** This character's latest attack that awaits its damage, and was aimed at no other target. */
export const hitBy = (state: P.StateView, character?: string | null, target?: string) =>
  blowsOpenFor(state, "damage").map(({ attack }) => attack).findLast((attack) =>
    attack.character === (character ?? null) &&
    (!target || (attack.against?.character ?? target) === target)
  );

/** No wider than the attack, and secret if it involves a hidden character. */
export function stepVisibility(state: P.StateView, attack: P.TestRoll, wanted: P.Visibility) {
  const involved = [attack.character, attack.against?.character];
  return involved.some((id) => state.characters[id ?? ""]?.hidden)
    ? "secret"
    : narrowest(wanted, effectiveVisibility(attack));
}

export const reactionCaption = (state: P.StateView, attack: P.TestRoll): string =>
  t.reacts(characterLabel(state, attack.character) ?? attack.character_name ?? "D20", attack.total);

export const damageCaption = (state: P.StateView, { against }: P.TestRoll): string =>
  t.damages(characterLabel(state, against?.character));

function typedDamage(state: P.StateView, preview: P.Preview): Redirect | undefined {
  const { character, dice: [die], edge, label } = preview;
  const attack = hitBy(state, character);
  if (!attack) return;
  const visibility = stepVisibility(state, attack, preview.visibility);
  const damage = { ...damageCommand(attack, die as P.Die), ...edgeFields(edge), visibility, label };
  return {
    kind: "damage",
    says: damageCaption(state, attack),
    visibility,
    command: (faces) => ({ ...damage, faces }),
  };
}

function typedReaction(state: P.StateView, preview: P.Preview): Redirect | undefined {
  const { character, modifiers, request, text, label, edge } = preview;
  const [skill, ...otherSkills] = modifiers.filter(({ kind }) => kind === "skill");
  const attack = hitOn(state, character);
  const plain = !request && !otherSkills.length && !/^[^#]* DC /.test(text);
  if (!attack || !plain || !isReactionSkill(skill?.label)) return;
  const visibility = stepVisibility(state, attack, preview.visibility);
  const side = {
    ...edgeFields(edge),
    character,
    skill: skill.label,
    // The server adds the traits that are always on.
    modifiers: modifiers.filter(({ kind, label }) => kind === "circumstance" && !label)
      .map(({ value }) => ({ kind: "circumstance" as const, value })),
  };
  return {
    kind: "opposed",
    says: reactionCaption(state, attack),
    visibility,
    command: (faces) => ({ ...reactionCommand(attack, { ...side, faces }), visibility, label }),
  };
}

/** Typed damage answers a waiting hit. So does a Dodge or a Block with no DC and no request. */
export function typedStep(state: P.StateView, preview: P.Preview): Redirect | undefined {
  if (preview.kind === "damage") return typedDamage(state, preview);
  if (preview.kind === "test") return typedReaction(state, preview);
}

export const awaitsARoll = (state: P.StateView): boolean =>
  Object.values(state.blows).some(({ open }) => open.some((step) => step !== "wound"));
