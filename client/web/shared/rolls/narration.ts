/** A roll in words. A test holds it equal to `arkadia_client/narration/rolls.py`. */
import type * as P from "../generated/protocol.ts";
import { listOf } from "../i18n.ts";
import { kindName, type markName, rollWords as t, seatName } from "../words.ts";
import { type Cast, labelled, labelNow, labelOf } from "./cast.ts";
import type { Account } from "./kinds/kind.ts";
import { kindOf } from "./registry.ts";
import { joined } from "./wording.ts";

/** What a seat's entries say of a roll, and its view does not. */
export interface History {
  /** Who rolled, when, and for whom or what: a masked view lacks these. */
  seat?: string | null;
  at?: string;
  name?: string | null;
  trackName?: string;
  /** The name of the seat that rolled, if it has left the state. */
  formerSeat?: string;
  amended?: boolean;
  /** Of its corrections and its reveal, oldest first. */
  notes?: string[];
}

export type Mark = keyof typeof markName;

/** What a card shows. A part that does not apply is empty. */
export interface ToldRoll {
  /** The character who acts, else the seat that rolled. */
  who: string;
  subject: string;
  label: string;
  verdict: string;
  /** As the party feels it. */
  tone: P.Tone;
  figures: string;
  remarks: string[];
  /** For the GM, after a test against several characters. */
  beats: string;
  marks: Mark[];
  notes: string[];
}

const REVERSED: Partial<Record<P.Tone, P.Tone>> = {
  triumph: "dire",
  good: "bad",
  bad: "good",
  dire: "triumph",
};

function accountOf(roll: P.RollView, { name, trackName }: History, cast?: Cast): Account {
  if (!roll.masked) return kindOf(roll).account(roll);
  return {
    subject: joined([kindName[roll.kind], trackName], " · "),
    verdict: roll.visibility === "private" ? t.inPrivate : t.toTheGm,
    tone: "veiled",
    actor: name ? labelOf(cast, roll.character, name) : labelNow(cast, roll.character),
  };
}

function senderOf(roll: P.RollView, history: History, cast?: Cast): string {
  const id = roll.masked ? history.seat : roll.seat;
  if (!id || !cast) return "";
  return cast.seats[id] ? seatName(cast.seats[id]) : history.formerSeat ?? t.formerSeat;
}

export function narrateRoll(roll: P.RollView, cast?: Cast, history: History = {}): ToldRoll {
  const whole = roll.masked ? undefined : labelled(roll, cast);
  const account = accountOf(whole ?? roll, history, cast);
  const { subject, verdict, tone = "neutral", figures = "", remarks = [] } = account;
  const beaten = account.beats?.map((id) => labelNow(cast, id) ?? "…");
  const marks: [Mark, unknown][] = [
    ["voided", roll.voided],
    ["overruled", whole?.overruled],
    ["amended", history.amended],
    ["revealed", whole?.revealed],
    [roll.visibility, roll.visibility !== "public" && !whole?.revealed],
    ["hidden_dc", account.hiddenDc],
    ["physical", whole?.physical],
  ];
  return {
    who: (account.actor ?? whole?.character_name) || senderOf(roll, history, cast),
    subject,
    label: whole?.label ?? "",
    verdict,
    // A foe's hit on the party is bad news.
    tone: cast?.characters[account.foe ?? ""]?.party && REVERSED[tone] || tone,
    figures,
    remarks: remarks.filter(Boolean),
    beats: !beaten ? "" : beaten.length ? t.beats(listOf(beaten)) : t.beatsNobody,
    marks: marks.flatMap(([mark, holds]) => holds ? mark : []),
    notes: [...whole?.note ? [whole.note] : [], ...history.notes ?? []],
  };
}

export function historyAfter(known: History = {}, entry: P.RollEntry): History {
  const made = !entry.roll.masked ? entry.roll : entry.type === "roll.made" ? entry : known;
  return {
    ...known,
    seat: made.seat,
    at: made.at,
    name: entry.name,
    trackName: entry.track_name ?? known.trackName,
    amended: known.amended || entry.type === "roll.amended",
    notes: [...known.notes ?? [], ...entry.note ? [entry.note] : []],
  };
}
