/** Checks that this device's rolls are the ones asked for, from the key committed to and its nonce. */
import { signal } from "@preact/signals";
import type { Entry, OpenRoll, RollEntry, SeatView, StateView } from "../generated/protocol.ts";
import { facesOf, kindOf } from "../rolls/registry.ts";
import { Ledger, recall, remember } from "../storage.ts";
import { type Asked, isMetBy } from "./asking.ts";
import { hasTheVisibilityOf } from "./deriving.ts";
import { Flaw } from "./flaws.ts";
import { canonical, commitmentTo, keyedDice, randomHex, seal } from "./hashes.ts";
import { type Held, heldIn, NOTHING_HELD } from "./held.ts";
import { AwaitedDcs, SealedDcs } from "./hiddenDc.ts";
import { checkResult, type Unchecked } from "./result.ts";

/** A list says that the roll is sound, but for those parts. */
export type Tick = "verified" | "failed" | Unchecked[];
export type Ticks = Record<string, Tick | undefined>;
export type WarningKind = "link" | "renewal" | "seal";
/** When each was first noticed. */
type Warnings = Partial<Record<WarningKind, string>>;

const KEPT_NONCES = 100;
const KEPT_ATTEMPTS = 5;
const KEPT_BLIND_ROLLS = 200;
const KEPT_TICKS = 1_000;
const KEPT_SEATS = 20;
const KEPT_STATES = 20;

export interface Pledge {
  commitment: string;
  nonce: string;
  /** The roll must be one of these. */
  asked: Asked[];
  seal?: string;
  /** What the device held just before the roll, if it saw the roll arrive. */
  held?: Held;
}

/** The key's next draws after a roll's faces. Undefined if its proof does not give those faces. */
export function drawsAfter(roll: OpenRoll): ((sides: number) => number) | undefined {
  if (!roll.proof) return undefined;
  const { commitment, key, nonce } = roll.proof;
  if (!/^([0-9a-f]{2})+$/.test(key) || commitmentTo(key) !== commitment) return undefined;
  const draw = keyedDice(key, nonce);
  return facesOf(roll).every(({ sides, face }) => draw(sides) === face) ? draw : undefined;
}

/** Whether the roll's own proof gives its faces. It holds through any correction. */
export const followsFromProof = (roll: OpenRoll): boolean => !!drawsAfter(roll);

/** `made` is the first version: an amendment may toss a coin that no key gives. */
function matchesPledge(made: OpenRoll, { commitment, nonce }: Pledge): boolean {
  const draw = drawsAfter(made);
  if (!draw || made.proof?.commitment !== commitment || made.proof.nonce !== nonce) return false;
  if (made.visibility === "secret" || !kindOf(made).throwsItsDice(made)) return false;
  return kindOf(made).followsLaterDraws?.(made, draw) ?? true;
}

/** Any of the attempts that shared the nonce may be the one that was run. */
function tickFor(made: OpenRoll, roll: OpenRoll, { asked, held = NOTHING_HELD }: Pledge): Tick {
  for (const attempt of asked.filter((each) => isMetBy(each, made))) {
    try {
      const unchecked = checkResult(held, attempt, made, roll);
      return unchecked.length ? unchecked : "verified";
    } catch (error) {
      if (!(error instanceof Flaw || error instanceof TypeError)) throw error;
    }
  }
  return "failed";
}

/** The commitment that an entry publishes for a seat. */
function commitmentIn(entry: Entry, seat: string): string | undefined {
  if (entry.type === "roll.made") return entry.seat === seat ? entry.next_commitment : undefined;
  if (entry.type === "seat.added") return entry.subject === seat ? entry.commitment : undefined;
  if (entry.type !== "keys.renewed") return undefined;
  return entry.commitments.find((each) => each.seat === seat)?.commitment;
}

export class Witness {
  /** By roll id. The audit page reads them from a Witness of its own. */
  readonly ticks = signal<Ticks>({});
  /** Each is kept until dismissed. */
  readonly warnings = signal<Warnings>({});
  private nonces: Ledger<{ nonce: string; asked: Asked[]; used?: true }>;
  private blind: Ledger<Pledge>;
  private verdicts: Ledger<Tick>;
  private pledged: Ledger<string>;
  /** Each seat's commitment as this tab last knew it: at first, the last that was pledged. */
  private followed: Record<string, string>;
  private dcs = new SealedDcs();
  private awaitedDcs: AwaitedDcs;
  /** The state just before each of the latest rolls, where this device held it. */
  private states: [roll: string, StateView][] = [];

  constructor(private campaign: string) {
    this.nonces = new Ledger(`nonces.${campaign}`, KEPT_NONCES);
    this.blind = new Ledger(`blind.${campaign}`, KEPT_BLIND_ROLLS);
    this.verdicts = new Ledger(`ticks.${campaign}`, KEPT_TICKS);
    this.pledged = new Ledger(`pledged.${campaign}`, KEPT_SEATS);
    this.awaitedDcs = new AwaitedDcs(campaign);
    this.followed = this.pledged.all();
    this.ticks.value = this.verdicts.all();
    this.warnings.value = recall(`warnings.${campaign}`) ?? {};
    // A roll can reach this tab before the nonce that another stored. That tab's verdict follows.
    addEventListener("storage", ({ key }) => {
      if (key?.endsWith(`ticks.${campaign}`)) this.ticks.value = this.verdicts.all();
    });
  }

  /**
   * Keeps one nonce for a commitment across tabs and retries, so that refusing a roll cannot
   * change its dice. Once it is used, draws another, so that a host cannot replay known faces.
   */
  pledge({ id, commitment }: SeatView, asked: Asked): Pledge {
    const held = this.nonces.all()[commitment];
    const { nonce, asked: before } = held && !held.used ? held : { nonce: randomHex(), asked: [] };
    this.nonces.set(commitment, { nonce, asked: [...before, asked].slice(-KEPT_ATTEMPTS) });
    this.pledged.set(id, commitment);
    return { commitment, nonce, asked: [asked] };
  }

  /** Checks a roll that this device sent against its pledge, now or when it is revealed. */
  expect(id: string, pledge: Pledge, entry?: Entry) {
    this.markUsed(pledge.commitment);
    if (!entry) return this.blind.set(id, pledge);
    if (entry.type !== "roll.made") return this.record(id, "failed");
    const { roll, seal } = entry;
    pledge = this.withHeld(pledge, entry);
    // Before a reload, the roll may have been judged against more than is held now.
    if (!pledge.held && (this.ticks.value[id] || this.blind.all()[id])) return;
    if (roll.visibility === "secret" && pledge.asked.some((each) => each.mayBeSecret)) return;
    if (!roll.masked) return this.judge(entry, roll, pledge);
    const isAsAsked = (asked: Asked) =>
      isMetBy(asked, roll) &&
      hasTheVisibilityOf(pledge.held?.requests[`${asked.fields.request ?? entry.request}`], roll);
    if (!seal || !pledge.asked.some(isAsAsked)) return this.record(id, "failed");
    this.blind.set(id, { ...pledge, seal });
  }

  /** `before` is the state that the entry changed, if this device holds it. */
  see(entry: Entry, before?: StateView) {
    if (entry.type !== "roll.made" && entry.type !== "roll.revealed") return;
    const { roll } = entry;
    if (before && entry.type === "roll.made") {
      this.states = [...this.states.slice(1 - KEPT_STATES), [roll.id, before]];
    }
    if (roll.masked) return;
    if (this.ticks.value[roll.id]) return this.extendToDc(entry);
    const pledge = entry.type === "roll.revealed" && this.blind.all()[roll.id];
    if (pledge) return this.judge(entry, roll, pledge);
    // Sent from another tab, or before a reload.
    const held = roll.proof && this.nonces.all()[roll.proof.commitment];
    if (held && held.nonce === roll.proof?.nonce) {
      this.judge(entry, roll, this.withHeld({ ...held, commitment: roll.proof.commitment }, entry));
    }
  }

  /**
   * Warns if our key was replaced while a nonce for it was unused: that redraws a roll.
   * `entries` led to this state of our seat. Unless `gapless`, they are only the latest.
   * Returns the roll that used up such a key, if one surely did.
   */
  follow({ id, commitment }: SeatView, entries: Entry[], { gapless }: { gapless: boolean }) {
    const old = this.followed[id];
    this.followed[id] = commitment;
    const held = old && old !== commitment && this.nonces.all()[old];
    if (!held || held.used) return;
    this.markUsed(old);
    const moves = entries.filter((entry) => commitmentIn(entry, id));
    const announced = moves.findIndex((entry) => commitmentIn(entry, id) === old);
    const cause = moves[announced + 1];
    if (cause ? cause.type === "keys.renewed" : gapless) this.warn("renewal");
    if (cause?.type !== "roll.made") return;
    const shows = !cause.roll.masked && cause.roll.proof?.commitment === old;
    return gapless || announced >= 0 || shows ? cause.id : undefined;
  }

  /** Warns if a DC that the GM shows is not the one sealed with its request. */
  followDcs(state: StateView, entries: Entry[]) {
    Object.values(state.requests).forEach((request) => this.dcs.hold(request));
    for (const entry of entries) {
      try {
        this.dcs.take(entry);
      } catch (error) {
        if (!(error instanceof Flaw)) throw error;
        this.warn("seal");
      }
    }
  }

  warn(kind: WarningKind) {
    this.setWarnings({ [kind]: new Date().toISOString(), ...this.warnings.value });
  }

  dismiss(kind: WarningKind) {
    const warnings = { ...this.warnings.value };
    delete warnings[kind];
    this.setWarnings(warnings);
  }

  private setWarnings(warnings: Warnings) {
    this.warnings.value = warnings;
    remember(`warnings.${this.campaign}`, warnings);
  }

  private withHeld(pledge: Pledge, entry: RollEntry): Pledge {
    const state = this.states.find(([roll]) => roll === entry.id)?.[1];
    return { ...pledge, held: state && heldIn(state, [pledge.asked, entry]) };
  }

  private judge(entry: RollEntry, roll: OpenRoll, pledge: Pledge) {
    const made = entry.type === "roll.revealed" && entry.opening ? entry.opening.roll : roll;
    const sameDice = canonical(facesOf(made)) === canonical(facesOf(roll));
    const opens = !pledge.seal || seal(entry.opening?.salt ?? "", made) === pledge.seal;
    this.markUsed(pledge.commitment);
    const isFair = sameDice && opens && matchesPledge(made, pledge);
    this.record(roll.id, isFair ? tickFor(made, roll, pledge) : "failed");
    this.awaitedDcs.keep(made, pledge.held);
    this.extendToDc(entry);
  }

  /** A tick comes to cover a hidden DC, once that is shown and fits its request's seal. */
  private extendToDc(entry: RollEntry) {
    const [{ id }, tick] = [entry.roll, this.ticks.value[entry.roll.id]];
    try {
      if (!Array.isArray(tick) || !this.awaitedDcs.areProvedBy(entry)) return;
      const left = tick.filter((part) => part !== "dc");
      this.record(id, left.length ? left : "verified");
    } catch (error) {
      if (!(error instanceof Flaw)) throw error;
      this.record(id, "failed");
    }
  }

  private record(roll: string, tick: Tick) {
    if (this.ticks.value[roll] === tick) return;
    this.verdicts.set(roll, tick);
    this.ticks.value = this.verdicts.all();
  }

  private markUsed(commitment: string) {
    const held = this.nonces.all()[commitment];
    if (held && !held.used) this.nonces.set(commitment, { ...held, used: true });
  }
}
