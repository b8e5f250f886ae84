/** Telling the secret from the shared, and what is left of the console once it is blanked. */
import type * as P from "@/generated/protocol.ts";
import { audienceOf, isRollEntry } from "@/rolls/standing.ts";

/** Only what the whole table was told has a place in the public chain. */
export function isSecret(entry: P.Entry): boolean {
  if (isRollEntry(entry)) return audienceOf(entry.roll) !== "public";
  if ("asked" in entry) return entry.request.visibility !== "public";
  return !entry.hash;
}

function blankRoll(roll: P.RollView): P.RollView {
  if (roll.masked) return roll;
  if (roll.kind !== "test") return { ...roll, note: undefined };
  const dc = roll.hide_dc || roll.against ? null : roll.dc;
  return { ...roll, dc, note: undefined, hide_dc: undefined, beats: undefined };
}

function blankEntry(entry: P.Entry): P.Entry {
  if (isRollEntry(entry)) {
    const before = entry.before && blankRoll(entry.before);
    return { ...entry, roll: blankRoll(entry.roll), before, note: undefined };
  }
  if (entry.type === "character.edited" && entry.before && entry.after && !entry.before.hidden) {
    return { ...entry, before: outside(entry.before), after: outside(entry.after) };
  }
  return "after" in entry ? { ...entry, before: null, after: null } : entry;
}

export const blankEntries = (entries: P.Entry[]): P.Entry[] =>
  entries.filter((entry) => entry.hash && !isSecret(entry)).map(blankEntry);

function blankRequest(request: P.RequestView): P.RequestView {
  const { id, visibility, characters, awaited } = request;
  if (visibility !== "public") return { id, visibility, characters, awaited, masked: true };
  return request.hide_dc || request.against ? { ...request, dc: null } : request;
}

/** During a hidden combatant's turn, the one before seems to be acting still. */
function blankFight(fight: P.FightView, seen: (id: string) => boolean): P.FightView | null {
  const order = fight.order.filter(seen);
  const acted = fight.order.slice(0, fight.order.indexOf(fight.turn) + 1).findLast(seen);
  if (order.length === 0) return null;
  if (acted || fight.round === 1) return { ...fight, order, turn: acted ?? order[0] };
  return { order, turn: order.at(-1)!, round: fight.round - 1 };
}

const byId = <T extends { id: string }>(items: T[]) =>
  Object.fromEntries(items.map((item) => [item.id, item]));

const outside = ({ id, name, owner, party, harm, archived }: P.CharacterView) => ({
  id,
  name,
  owner,
  party,
  harm,
  archived,
});

export function blankState(state: P.StateView): P.StateView {
  const seen = (id: string | null) => id === null || !state.characters[id]?.hidden;
  const { fight } = state.campaign;
  return {
    seats: state.seats,
    campaign: { ...state.campaign, fight: fight && blankFight(fight, seen) },
    characters: byId(
      Object.values(state.characters).filter(({ hidden }) => !hidden)
        .map(outside),
    ),
    tracks: byId(
      Object.values(state.tracks)
        .filter((track) => track.visibility === "public" && seen(track.character)),
    ),
    requests: byId(Object.values(state.requests).map(blankRequest)),
  };
}
