/** One seat's live view of a campaign, with its commands and this device's checks. */
import { computed, signal } from "@preact/signals";
import type * as P from "../generated/protocol.ts";
import { ROLL_COMMANDS } from "../generated/rules.ts";
import { api, promptly } from "../http.ts";
import type { Link } from "../link.ts";
import { askedBy } from "../proof/asking.ts";
import { ChainChecker } from "../proof/chain.ts";
import { HeadWatch } from "../proof/heads.ts";
import { Witness } from "../proof/witness.ts";
import type { Greeting } from "./connection.ts";
import { LiveView } from "./view.ts";
import { welcomes } from "./welcomes.ts";

export const isNewRoll = (command: P.Command): command is P.RollCommand =>
  ROLL_COMMANDS.includes(command.type);

export class Table extends LiveView {
  readonly lobby = signal<P.Lobby>({ present: [], joins: [] });
  /** How many of this page's rolls await their answer. */
  readonly rolling = signal(0);
  readonly seat = computed(() => this.state.value?.seats[this.seatId.value]);
  readonly witness: Witness;
  readonly heads: HeadWatch;

  private seatId = signal("");
  private chain = new ChainChecker();
  private lastRoll: Promise<unknown> = Promise.resolve();

  constructor(link: Link, { lobby = false } = {}) {
    super(link, { lobby });
    this.witness = new Witness(link.campaign);
    this.heads = new HeadWatch(link);
  }

  /** Resolves to the first entry's id, or throws a Refusal. A roll gets its proof fields here. */
  send(command: P.Command): Promise<string> {
    if (!isNewRoll(command) || this.status.value !== "live") return this.connection.send(command);
    // Each roll needs the commitment that the one before it discloses.
    const sent = this.lastRoll.then(() => this.roll(command)).finally(() => this.rolling.value--);
    this.rolling.value++;
    this.lastRoll = sent.catch(() => undefined);
    return sent;
  }

  override async loadOlder(): Promise<P.Entry[]> {
    const entries = await super.loadOlder();
    entries.forEach((entry) => this.witness.see(entry));
    return entries;
  }

  private async roll(command: P.RollCommand): Promise<string> {
    const read = ({ text, character }: P.RollText) =>
      api<P.Preview>(this.link, "preview", { body: { text, character }, signal: promptly() });
    const asked = this.seat.value && await askedBy(command, this.seat.value.role, read);
    const seat = this.seat.value;
    if (!asked || !seat || this.status.value !== "live") return this.connection.send(command);
    const pledge = this.witness.pledge(seat, asked);
    const { commitment, nonce } = pledge;
    const id = await this.connection.send({ ...command, commitment, nonce });
    this.witness.expect(id, pledge, this.entries.value.findLast((entry) => entry.id === id));
    return id;
  }

  protected override greeting(): Greeting {
    return { ...super.greeting(), known: this.heads.known() };
  }

  protected override receive(frame: P.ServerFrame) {
    super.receive(frame);
    if (frame.type === "lobby") this.lobby.value = frame;
    if (frame.type === "update") this.verify([frame.entry], true);
    if (frame.type === "welcome") {
      this.seatId.value = frame.seat;
      if (!frame.resumed) this.chain = new ChainChecker();
      this.heads.compare(frame);
      this.verify(frame.entries, frame.resumed);
      welcomes.value++;
    }
  }

  private verify(entries: P.Entry[], gapless: boolean) {
    const seat = this.seat.value;
    for (const entry of entries) {
      if (seat && !this.chain.admits(entry, seat.role)) this.witness.warn("link");
      this.witness.see(entry);
    }
    if (seat) this.witness.follow(seat, entries, { gapless });
    this.heads.see(entries);
  }
}
