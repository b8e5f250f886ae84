/** The rolls that the table awaits of this seat, and making sure that they are the ones rolled. */
import { isReactionSkill } from "@/blows/blows.ts";
import { reactionCommand } from "@/blows/commands.ts";
import type { Redirect } from "@/compose/TypedRoll.tsx";
import type * as P from "@/generated/protocol.ts";
import { effectiveVisibility, isWider } from "@/rolls/visibility.ts";
import { edgeFields } from "@/rules/odds.ts";
import { requestWords } from "@/table/RequestCard.tsx";
import { Icon } from "@/ui/Icon.tsx";
import { codeName } from "@/words.ts";
import { chosenVisibility, type Plan, plan, type TestPlan } from "./plan.ts";
import { blowsOpenFor, type Player, rollerLabel } from "./player.ts";
import { t } from "./words.ts";

type Answer = TestPlan & { skill: P.Rollable; request: string };

/** One plan for each roll that the GM awaits, oldest first. */
export function answersDue({ state, mine }: Player): Answer[] {
  return Object.values(state.requests).flatMap(({ id: request, skill, awaited }) =>
    mine.flatMap(({ id: character }) =>
      skill && awaited.includes(character) ? { kind: "test", character, skill, request } : []
    )
  );
}

/** The oldest hit that this character may still dodge or block. */
export const hitOn = (player: Player, character?: string | null): P.BlowView | undefined =>
  blowsOpenFor(player, "reaction").find(({ attack }) => attack.against?.character === character);

/**
 * A plain test of a skill that the GM asks for is the answer, and a Dodge or a Block answers a
 * waiting hit. Neither may widen a test that the player has already chosen to hide.
 */
export function asAnswer(player: Player, planned: Plan): Plan {
  if (planned.kind !== "test") return planned;
  const { character, skill, request, blow, opposing, weapon, target } = planned;
  if (request || blow || opposing || weapon || target) return planned;
  const keepsHidden = (visibility: P.Visibility) => !isWider(visibility, chosenVisibility.value);
  const answer = answersDue(player).find((due) =>
    due.character === character && due.skill === skill &&
    keepsHidden(player.state.requests[due.request].visibility)
  );
  if (answer) return answer;
  const hit = isReactionSkill(skill) && hitOn(player, character);
  return hit && keepsHidden(effectiveVisibility(hit.attack))
    ? { ...planned, blow: hit.id }
    : planned;
}

/** A typed Dodge or Block answers a waiting hit, unless it names a DC or answers a request. */
export function typedReaction(player: Player, preview: P.Preview): Redirect | undefined {
  const { kind, character, modifiers, request, text, label, edge } = preview;
  const [skill, ...otherSkills] = modifiers.filter(({ kind }) => kind === "skill");
  const hit = hitOn(player, character);
  const plain = kind === "test" && !request && !otherSkills.length && !/^[^#]* DC /.test(text);
  if (!hit || !plain || !isReactionSkill(skill?.label)) return;
  const { attack } = hit;
  const cited = effectiveVisibility(attack);
  const visibility = isWider(preview.visibility, cited) ? cited : preview.visibility;
  const side = {
    ...edgeFields(edge),
    character,
    skill: skill.label,
    // The server adds the traits that are always on.
    modifiers: modifiers.filter(({ kind, label }) => kind === "circumstance" && !label)
      .map(({ value }) => ({ kind: "circumstance" as const, value })),
  };
  return {
    says: t.toBeat(rollerLabel(player, attack), attack.total),
    visibility,
    command: (faces) => ({ ...reactionCommand(attack, { ...side, faces }), visibility, label }),
  };
}

/** A roll's dialog covers the prompts, so it offers the first that it does not itself answer. */
export function AlsoAsked({ player }: { player: Player }) {
  const planned = plan.value && asAnswer(player, plan.value);
  const due = planned?.kind === "test" && planned.request ? undefined : answersDue(player).at(0);
  if (!due) return null;
  return (
    <button type="button" class="asked also-asked" onClick={() => plan.value = due}>
      <Icon name="crown" />
      {requestWords.asks} <b>{codeName[due.skill]}</b>
      <Icon name="right" />
    </button>
  );
}
