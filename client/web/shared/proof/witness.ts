/** Checks that this device's rolls came from the key committed to and the nonce that it chose. */
import { signal } from "@preact/signals";
import type { Entry, OpenRoll, RollEntry } from "../generated/protocol.ts";
import { facesOf } from "../rolls/faces.ts";
import { Ledger } from "../storage.ts";
import { canonical, commitmentTo, keyedDice, randomHex, seal } from "./hashes.ts";

export type Tick = "verified" | "failed";
export type Ticks = Record<string, Tick | undefined>;

const KEPT_NONCES = 100;
const KEPT_BLIND_ROLLS = 200;
const KEPT_TICKS = 1_000;

interface Sent {
  commitment: string;
  nonce: string;
  seal?: string;
}

/** Whether the roll's own proof gives its faces. */
export function followsFromProof(roll: OpenRoll): boolean {
  if (!roll.proof) return false;
  const { commitment, key, nonce } = roll.proof;
  if (!/^([0-9a-f]{2})+$/.test(key) || commitmentTo(key) !== commitment) return false;
  const draw = keyedDice(key, nonce);
  if (!facesOf(roll).every(({ sides, face }) => draw(sides) === face)) return false;
  if (roll.kind !== "opposed" || !roll.coin || roll.overruled) return true;
  return roll.outcome === (draw(2) === 1 ? "first" : "second");
}

function opensSeal({ opening }: RollEntry, roll: OpenRoll, sealed: string): boolean {
  return !!opening && seal(opening.salt, opening.roll) === sealed &&
    canonical(facesOf(opening.roll)) === canonical(facesOf(roll));
}

export class Witness {
  /** By roll id. The audit page reads them from a Witness of its own. */
  readonly ticks = signal<Ticks>({});
  private nonces: Ledger<{ nonce: string; used?: true }>;
  private blind: Ledger<Sent>;
  private verdicts: Ledger<Tick>;

  constructor(campaign: string) {
    this.nonces = new Ledger(`nonces.${campaign}`, KEPT_NONCES);
    this.blind = new Ledger(`blind.${campaign}`, KEPT_BLIND_ROLLS);
    this.verdicts = new Ledger(`ticks.${campaign}`, KEPT_TICKS);
    this.ticks.value = this.verdicts.all();
  }

  /**
   * One nonce a commitment, whatever the tab or the attempt: a refusal buys no second draw.
   * But a host who offers a used commitment again does not get its known faces again.
   */
  nonceFor(commitment: string): string {
    const held = this.nonces.all()[commitment];
    if (held && !held.used) return held.nonce;
    const nonce = randomHex();
    this.nonces.set(commitment, { nonce });
    return nonce;
  }

  /** Holds the server to a roll that this device sent, now or when it is revealed. */
  expect(id: string, sent: Sent, entry?: Entry) {
    const made = entry?.type === "roll.made" ? entry : undefined;
    if (made && !made.roll.masked) return this.judge(made, made.roll, sent);
    this.markUsed(sent);
    this.blind.set(id, { ...sent, seal: made?.seal });
  }

  see(entry: Entry) {
    if (entry.type !== "roll.made" && entry.type !== "roll.revealed") return;
    const { roll } = entry;
    if (roll.masked || this.ticks.value[roll.id]) return;
    const sent = entry.type === "roll.revealed" && this.blind.all()[roll.id];
    if (sent) return this.judge(entry, roll, sent);
    // Sent from another tab, or before a reload.
    if (roll.proof && this.nonces.all()[roll.proof.commitment]?.nonce === roll.proof.nonce) {
      this.judge(entry, roll, roll.proof);
    }
  }

  private judge(entry: RollEntry, roll: OpenRoll, sent: Sent) {
    // A GM's roll turns secret by itself when it involves something hidden.
    if (!roll.proof && roll.visibility === "secret") return;
    const sound = roll.proof?.commitment === sent.commitment && roll.proof.nonce === sent.nonce &&
      followsFromProof(roll) && (!sent.seal || opensSeal(entry, roll, sent.seal));
    const tick = sound ? "verified" : "failed";
    if (this.ticks.value[roll.id] === tick) return;
    this.markUsed(sent);
    this.verdicts.set(roll.id, tick);
    this.ticks.value = this.verdicts.all();
  }

  private markUsed({ commitment, nonce }: Sent) {
    this.nonces.set(commitment, { nonce, used: true });
  }
}
