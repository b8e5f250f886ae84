/** Gathers a blow's rolls and entries for its card. What is open, only the server's view says. */
import type * as P from "../generated/protocol.ts";
import { type Standing, standings } from "../rolls/standing.ts";
import { isAttack } from "../rolls/kinds/TestRoll.tsx";

interface BlowPart {
  step: "attack" | "reaction" | "damage";
  roll: P.RollView;
  /** Its corrections, if the page holds its entries. */
  standing?: Standing;
}

export interface Blow {
  id: string;
  /** Absent for a voided attack, and for an old blow that has left the state. */
  view?: P.BlowView;
  attack: P.TestRoll;
  /** The attack, then its reactions, then its damage. Voided ones are kept, to be struck through. */
  parts: BlowPart[];
  wounds: P.BlowView["wounds"];
  taken: boolean;
  closed: boolean;
  /** Its damage, if any was rolled, came to nothing: it was dodged, or closed. */
  avoided: boolean;
  /** The held entries that the card replaces, oldest first. */
  steps: P.Entry[];
}

type Rolls = Map<string, Standing>;

export const REACTIONS = ["ESQUIVE", "BLOCAGE"] as const;

export const isReactionSkill = (skill?: string | null): skill is typeof REACTIONS[number] =>
  REACTIONS.some((reaction) => reaction === skill);

/** For a roll that no view lists: whether it sets the attack's target against the attack. */
function reactsTo({ id, against }: P.TestRoll, roll: P.RollView): boolean {
  if (roll.masked || roll.kind !== "opposed") return false;
  const { first, second } = roll;
  const [attacking, defender] = first.roll === id
    ? ["first", second] as const
    : ["second", first] as const;
  if (roll[attacking].roll !== id || (roll.attacker ?? attacking) !== attacking) return false;
  return isReactionSkill(defender.skill) &&
    (!against?.character || defender.character === against.character);
}

const isWonDodge = (attack: P.TestRoll, roll: P.RollView): boolean =>
  !roll.masked && !roll.voided && roll.kind === "opposed" &&
  roll[roll.outcome].roll !== attack.id && roll[roll.outcome].skill === "ESQUIVE";

function partsOf(attack: P.TestRoll, rolls: Rolls, view?: P.BlowView): BlowPart[] {
  // A view lists every part that stands, so only the voided are looked for among the held rolls.
  const held = [...rolls.values()].map(({ roll }) => roll).filter(({ voided }) => voided || !view);
  const reactions = [...held.filter((roll) => reactsTo(attack, roll)), ...view?.reactions ?? []];
  const causes = [attack, ...reactions].map(({ id }) => id);
  const damages = held.filter((roll) =>
    !roll.masked && roll.kind === "damage" && causes.includes(roll.cause ?? "")
  );
  const as = (step: BlowPart["step"]) => (roll: P.RollView) => ({
    step,
    roll,
    standing: rolls.get(roll.id),
  });
  return [
    as("attack")(attack),
    ...reactions.map(as("reaction")),
    ...[...damages, ...view?.damages ?? []].map(as("damage")),
  ];
}

function gather(attack: P.TestRoll, entries: P.Entry[], rolls: Rolls, view?: P.BlowView): Blow {
  const parts = partsOf(attack, rolls, view);
  const wounds = view?.wounds ?? parts.flatMap(({ roll, standing }) => {
    const wound = standing?.applied &&
      entries.findLast((entry): entry is P.HarmEntry =>
        "cause" in entry && entry.cause === roll.id
      );
    return wound ? { ...wound, entry: wound.id, roll: roll.id } : [];
  });
  const take = entries.findLast((entry): entry is P.BlowEntry =>
    entry.type === "blow.taken" && entry.attack === attack.id
  );
  const taken = view?.taken ?? !!take?.taken;
  const closing = entries.findLast((entry): entry is P.BlowClosedEntry =>
    entry.type === "blow.closed" && entry.attack === attack.id
  );
  const closed = view?.closed ?? !!closing?.closed;
  // In a clash, the GM has yet to say whether the dodge counts.
  const dodged = !view?.clash && parts.some(({ roll }) => isWonDodge(attack, roll));
  const steps = new Set([
    ...parts.map(({ standing }) => standing?.anchor.id),
    ...wounds.map(({ entry }) => entry),
    taken && take?.id,
    closed && closing?.id,
  ]);
  const { id } = attack;
  return {
    id,
    view,
    attack,
    parts,
    wounds,
    taken,
    closed,
    avoided: wounds.length === 0 && (closed || dodged),
    steps: entries.filter(({ id }) => steps.has(id)),
  };
}

/** One blow for BlowCard. Any `entries` about it add its corrections and its voided parts. */
export const blowFrom = (view: P.BlowView, entries: P.Entry[] = []): Blow =>
  gather(view.attack, entries, standings(entries), view);

/** The state's blows, and any older one whose attack is among the entries. */
export function blowsIn(entries: P.Entry[], rolls: Rolls, state?: P.StateView): Blow[] {
  const views = state?.blows ?? {};
  const older = [...rolls.values()].flatMap(({ roll }) =>
    !roll.masked && roll.kind === "test" && !(roll.id in views) && isAttack(roll) ? roll : []
  );
  return [
    ...Object.values(views).map((view) => gather(view.attack, entries, rolls, view)),
    ...older.map((attack) => gather(attack, entries, rolls)),
  ];
}
