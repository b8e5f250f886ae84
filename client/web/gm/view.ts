/** What the GM is looking at. None of it reaches the server. */
import { batch, signal } from "@preact/signals";
import type { VNode } from "preact";
import type * as P from "@/generated/protocol.ts";
import { now } from "./table.ts";

export type Pane = "cast" | "desk" | "table" | "secret";
export type Mode = "test" | "attack" | "opposed" | "damage";

export const EVERYONE = "everyone";
export const NOBODY = "nobody";

/** Who is on the desk: a character's id, EVERYONE or NOBODY. */
export const subject = signal(EVERYONE);
export const mode = signal<Mode>("test");
/** The only pane that a phone shows. */
export const pane = signal<Pane>("cast");
export const dialog = signal<VNode>();

interface Choices {
  skill?: P.Rollable;
  dc?: number;
  weapon?: string;
  /** Each side keeps its own. */
  partyTarget?: string;
  npcTarget?: string;
  defence?: P.Defence;
  die?: P.Die;
}

/** What carries over from one roll to the next. Who sees it never does, nor a DC once used. */
export const last = signal<Choices>({});
export const choose = (choices: Choices) => void (last.value = { ...last.value, ...choices });

export const open = (opened: VNode) => void (dialog.value = opened);
export const close = () => void (dialog.value = undefined);

export function selected(): P.CharacterView | undefined {
  const character = now().characters[subject.value];
  return character?.archived ? undefined : character;
}

/** An NPC comes to the desk ready to strike, in a fight or after another's attack. */
export function select(id: string) {
  const { characters, campaign } = now();
  const npc = characters[id]?.party === false;
  const strikes = npc && (campaign.fight?.order.includes(id) || mode.value === "attack");
  batch(() => {
    subject.value = id;
    mode.value = strikes ? "attack" : "test";
    pane.value = "desk";
  });
}
