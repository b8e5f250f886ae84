/** One seat's live view of a campaign, as signals, and its way to act on it. */
import { batch, computed, type ReadonlySignal, signal } from "@preact/signals";
import type * as P from "../generated/protocol.ts";
import { api, promptly } from "../http.ts";
import type { Link } from "../link.ts";
import { askedBy, type NewRoll } from "../proof/asking.ts";
import { Chain } from "../proof/chain.ts";
import { HeadWatch } from "../proof/heads.ts";
import { Witness } from "../proof/witness.ts";
import { applyChanges } from "./changes.ts";
import { Connection, type Status } from "./connection.ts";

const WINDOW = 100;
const OLDER_PAGE = 50;
const WIDEST_WINDOW = 500;
const FRESH_MS = 1_000;

export const isNewRoll = (command: P.Command): command is NewRoll =>
  /^roll\.(test|opposed|damage|wear|text)$/.test(command.type);

export class Table {
  /** Undefined until the first welcome. */
  readonly state = signal<P.StateView>();
  /** The latest entries, oldest first, with no gap. */
  readonly entries = signal<P.Entry[]>([]);
  /** Entries that arrived live within the last second: only they are animated. */
  readonly fresh = signal<ReadonlySet<string>>(new Set());
  readonly lobby = signal<P.Lobby>({ present: [], joins: [] });
  /** How many of this page's rolls await their answer. */
  readonly rolling = signal(0);
  readonly seat = computed(() => this.state.value?.seats[this.seatId.value]);
  readonly canLoadOlder = computed(() => {
    const entries = this.entries.value;
    return entries.length < WIDEST_WINDOW && entries[0]?.type !== "campaign.created";
  });
  readonly status: ReadonlySignal<Status>;
  readonly witness: Witness;
  readonly heads: HeadWatch;

  private seatId = signal("");
  private capacity = WINDOW;
  private chain = new Chain();
  private connection: Connection;
  private lastRoll: Promise<unknown> = Promise.resolve();
  private listeners = new Set<(entry: P.Entry) => void>();

  constructor(readonly link: Link, { lobby = false } = {}) {
    this.witness = new Witness(link.campaign);
    this.heads = new HeadWatch(link);
    this.connection = new Connection(link, {
      greeting: () => ({ after: this.entries.value.at(-1)?.id, lobby }),
      receive: (frame) => batch(() => this.receive(frame)),
    });
    this.status = this.connection.status;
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

  /** Calls back for each entry that arrives live. Returns the way to stop. */
  onEntry(listener: (entry: P.Entry) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  async loadOlder() {
    const before = this.entries.value[0]?.id;
    const query = { before, limit: OLDER_PAGE };
    const page = await api<P.FeedPage>(this.link, "feed", { query });
    if (this.entries.value[0]?.id !== before) return;
    page.entries.forEach((entry) => this.witness.see(entry));
    this.entries.value = [...page.entries, ...this.entries.value];
    this.capacity = Math.max(WINDOW, this.entries.value.length);
  }

  private async roll(command: NewRoll): Promise<string> {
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

  private receive(frame: P.ServerFrame) {
    if (frame.type === "lobby") this.lobby.value = frame;
    if (frame.type === "welcome") {
      this.seatId.value = frame.seat;
      this.state.value = frame.state;
      if (!frame.resumed) {
        this.entries.value = [];
        this.chain = new Chain();
      }
      this.heads.compare(frame);
      this.append(frame.entries, frame.resumed);
    }
    if (frame.type === "update") {
      this.state.value = applyChanges(this.state.value!, frame.changes);
      this.append([frame.entry], true);
      this.markFresh(frame.entry.id);
      this.listeners.forEach((listener) => listener(frame.entry));
    }
  }

  private append(entries: P.Entry[], gapless: boolean) {
    const seat = this.seat.value;
    for (const entry of entries) {
      if (seat && !this.chain.admits(entry, seat.role)) this.witness.warn("link");
      this.witness.see(entry);
    }
    if (seat) this.witness.follow(seat, entries, { gapless });
    this.heads.see(entries);
    this.entries.value = [...this.entries.value, ...entries].slice(-this.capacity);
  }

  private markFresh(id: string) {
    if (document.hidden) return;
    this.fresh.value = new Set(this.fresh.value).add(id);
    setTimeout(() => {
      this.fresh.value = new Set([...this.fresh.value].filter((other) => other !== id));
    }, FRESH_MS);
  }
}
