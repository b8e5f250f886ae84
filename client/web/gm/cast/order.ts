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

/** Puts the acting character on the desk. A phone switches to the desk only for an NPC's turn. */
export function followTurn() {
  const { campaign, characters } = now();
  if (!campaign.fight) return;
  select(campaign.fight.turn);
  if (characters[campaign.fight.turn].party) pane.value = "cast";
}

/** If one of them has the turn, the others take none this round. */
export async function shareTurn(attackers: string[]) {
  const { fight } = now().campaign;
  const characters = fight?.waiting.filter((id) => attackers.includes(id)) ?? [];
  if (characters.length && attackers.includes(fight!.turn)) {
    await send({ type: "fight.share", characters });
  }
}

export async function nextTurn(back = false) {
  if (await send({ type: "fight.next", back })) followTurn();
}
