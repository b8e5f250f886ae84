import type * as P from "@/generated/protocol.ts";
import { valueOf } from "@/rules/sheet.ts";
import { partyOf } from "@/table/select.ts";
import { now, npcsOf, send } from "../table.ts";
import { pane, select } from "../view.ts";

export const initiative = (character: P.CharacterView) => valueOf(character, "INITIATIVE");

/** The cast, from the top: those who fight in turn order, then the party, then the rest. */
export function castGroups(state: P.StateView) {
  const order = state.campaign.fight?.order ?? [];
  const idle = ({ id }: P.CharacterView) => !order.includes(id);
  return {
    fighting: order.map((id) => state.characters[id]),
    party: partyOf(state).filter(idle),
    npcs: npcsOf(state).filter(idle),
  };
}

export const castOrder = (state: P.StateView) => Object.values(castGroups(state)).flat();

/** Those who attacked along with whoever has the turn. Next turn passes over them. */
let together: { turn: string; attackers: string[] } | undefined;

/** Puts the acting character on the desk. A phone switches to the desk only for an NPC's turn. */
export function followTurn() {
  const { campaign, characters } = now();
  together = undefined;
  if (!campaign.fight) return;
  select(campaign.fight.turn);
  if (characters[campaign.fight.turn].party) pane.value = "cast";
}

const turnKey = ({ round, turn }: P.FightView) => `${round} ${turn}`;

export function noteAttackers(attackers: string[]) {
  const { fight } = now().campaign;
  if (!fight || !attackers.includes(fight.turn)) return;
  together = { turn: turnKey(fight), attackers: [...alliesWhoActed(), ...attackers] };
}

function alliesWhoActed(): string[] {
  const { campaign: { fight }, characters } = now();
  if (!fight || together?.turn !== turnKey(fight)) return [];
  // One revealed since cannot share a hidden turn.
  const mayShare = (id: string) => characters[id].hidden || !characters[fight.turn].hidden;
  return fight.waiting.filter((id) => together!.attackers.includes(id) && mayShare(id));
}

export async function nextTurn(back = false) {
  const kept = together; // Previous may return to their turn
  if (!await send({ type: "fight.next", back, acted: back ? [] : alliesWhoActed() })) return;
  followTurn();
  together = kept;
}
