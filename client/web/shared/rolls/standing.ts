/** Reading a run of entries, oldest first, for how things now stand. */
import type { Entry, RollEntry, RollView, Severity } from "../generated/protocol.ts";

export interface Standing {
  roll: RollView;
  /** Its earlier versions, oldest first, if it was amended or overruled. */
  earlier: RollView[];
  /** The entry where its card stands: the roll's making, or its reveal. */
  anchor: RollEntry;
  latest: RollEntry;
  /** For damage: the harm that the GM applied from it. */
  applied?: Severity;
}

export const isRollEntry = (entry: Entry): entry is RollEntry => entry.type.startsWith("roll.");

/** Each roll as it now stands, by id, in the order of their anchors. */
export function standings(entries: Entry[]): Map<string, Standing> {
  const rolls = new Map<string, Standing>();
  for (const entry of entries) {
    if (isRollEntry(entry)) {
      const known = rolls.get(entry.roll.id);
      const revealed = entry.type === "roll.revealed";
      if (revealed) rolls.delete(entry.roll.id);
      rolls.set(entry.roll.id, {
        roll: entry.roll,
        earlier: [...known?.earlier ?? [], ...entry.before ? [entry.before] : []],
        anchor: known && !revealed ? known.anchor : entry,
        latest: entry,
        applied: known?.applied,
      });
    } else if (entry.type === "harm.changed" && entry.cause) {
      const damage = rolls.get(entry.cause);
      if (damage) damage.applied = entry.by > 0 ? entry.severity : undefined;
    }
  }
  return rolls;
}

/** The damage roll that followed an attack, unless voided. */
export function damageFrom(rolls: Iterable<Standing>, attack: string): Standing | undefined {
  return [...rolls].findLast(({ roll }) =>
    !roll.masked && !roll.voided && roll.kind === "damage" && roll.cause === attack
  );
}

/** The dodge or block that was set against an attack, unless voided. */
export function reactionTo(rolls: Iterable<Standing>, attack: string): Standing | undefined {
  return [...rolls].findLast(({ roll }) =>
    !roll.masked && !roll.voided && roll.kind === "opposed" &&
    (roll.first.roll === attack || roll.second.roll === attack)
  );
}
