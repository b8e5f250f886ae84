/** One seat's live view of a campaign, with its commands and this device's checks. */
import { computed, signal } from "@preact/signals";
import type * as P from "../generated/protocol.ts";
import { ROLL_COMMANDS } from "../generated/rules.ts";
import { api, explain, promptly, Refusal } from "../http.ts";
import { strings } from "../i18n.ts";
import type { Link } from "../link.ts";
import { askedBy } from "../proof/asking.ts";
import { ChainChecker } from "../proof/chain.ts";
import { canonical, randomHex } from "../proof/hashes.ts";
import { HeadWatch } from "../proof/heads.ts";
import { leavesHeldAlone } from "../proof/held.ts";
import { StrayWatch } from "../proof/strays.ts";
import { Witness } from "../proof/witness.ts";
import { settleDraft } from "../sheet/kept.ts";
import { recall, remember } from "../storage.ts";
import { toast } from "../ui/notices.tsx";
import type { Greeting } from "./connection.ts";
import { Outbox, type Pending } from "./outbox.ts";
import { LiveView } from "./view.ts";
import { welcomes } from "./welcomes.ts";

const t = strings({
  done: [
    "What you sent before the page closed has reached the table.",
    "Ce que vous aviez envoyé avant la fermeture de la page est bien arrivé à la table.",
  ],
});

const stillWaiting = () =>
  Refusal.local("conflict", [
    "Not sent again: the same action still awaits its answer.",
    "Rien n’est renvoyé : la même action attend encore sa réponse.",
  ]);
const cancelled = () =>
  Refusal.local("conflict", ["Cancelled: nothing was done.", "Annulé : rien n’a été fait."]);
const tooLate = () =>
  Refusal.local("conflict", [
    "Too late to cancel: it had already reached the table.",
    "Trop tard pour annuler : c’était déjà arrivé à la table.",
  ]);

/** A roll that was asked for and not made. `lost` if it never reached the server. */
interface FailedRoll extends Pick<Pending, "after"> {
  command: P.RollCommand;
  lost: boolean;
}

export const isNewRoll = (command: P.Command): command is P.RollCommand =>
  ROLL_COMMANDS.includes(command.type);

export class Table extends LiveView {
  readonly lobby = signal<P.Lobby>({ present: [], joins: [] });
  /** How many of this page's rolls await their answer. */
  readonly rolling = signal(0);
  readonly outbox = new Outbox();
  /** The latest, unless a roll was asked for since. It outlives the page. */
  readonly failedRoll = signal<FailedRoll>();
  readonly seat = computed(() => this.state.value?.seats[this.seatId.value]);
  readonly witness: Witness;
  readonly heads: HeadWatch;

  /** From the first welcome. */
  strays?: StrayWatch;

  private seatId = signal("");
  private chain = new ChainChecker();
  private lastRoll: Promise<unknown> = Promise.resolve();

  constructor(link: Link, { lobby = false } = {}) {
    super(link, { lobby });
    this.witness = new Witness(link.campaign);
    this.heads = new HeadWatch(link);
  }

  /** Resolves to the first entry's id, or throws a Refusal. A roll gets its proof fields here. */
  async send(command: P.Command): Promise<string> {
    const after = this.entries.value.at(-1)?.id;
    const pending: Pending = { id: randomHex(), command, at: Date.now(), after };
    // With no answer in sight, the same tap again is impatience, not a wish to do it twice.
    const isRepeat = this.outbox.pending.value.some((other) =>
      other.late && !other.withdrawn && canonical(other.command) === canonical(command)
    );
    const refusal = this.connection.refusal(pending) ?? (isRepeat && stillWaiting());
    if (refusal) throw refusal;
    return await this.follow(pending, async () => {
      if (isNewRoll(command)) await this.pledge(pending, command);
      const refusal = this.connection.refusal(pending);
      if (refusal) throw refusal;
      this.outbox.store(pending);
      return this.connection.send(pending);
    });
  }

  /** Takes a pending command back, unless it has run. Its `send` throws either way, saying which. */
  cancel(pending: Pending) {
    pending.cancelled = true;
    this.connection.withdraw(pending);
    this.outbox.store(pending);
  }

  override async loadOlder(): Promise<P.Entry[]> {
    const entries = await super.loadOlder();
    entries.forEach((entry) => this.witness.see(entry));
    return entries;
  }

  /** Keeps a command in the outbox until `deliver` has its answer. */
  private follow(pending: Pending, deliver: () => Promise<string>): Promise<string> {
    const after = (turn: Promise<unknown>) =>
      this.outbox.during(pending, () => this.settle(pending, turn.then(deliver)));
    if (!isNewRoll(pending.command)) return after(Promise.resolve());
    this.rolling.value++;
    this.setFailedRoll(undefined);
    // Each roll needs the commitment that the one before it discloses.
    const sent = after(this.lastRoll).finally(() => this.rolling.value--);
    this.lastRoll = sent.catch(() => undefined);
    return sent;
  }

  private async settle(pending: Pending, answer: Promise<string>): Promise<string> {
    const id = await answer.catch((error) => {
      const { command, after, withdrawn = false } = pending;
      settleDraft(this.seatId.value, command, false);
      if (isNewRoll(command)) this.setFailedRoll({ command, after, lost: withdrawn });
      throw pending.cancelled && error.problem?.code === "conflict" ? cancelled() : error;
    });
    settleDraft(this.seatId.value, pending.command, true);
    const entry = this.entries.value.findLast((entry) => entry.id === id);
    if (!entry || entry.type === "roll.made") this.strays?.own(id);
    if (pending.pledge) this.witness.expect(id, pending.pledge, entry);
    if (pending.cancelled) throw tooLate();
    return id;
  }

  private async pledge(pending: Pending, command: P.RollCommand) {
    const read = ({ text, character }: P.RollText) =>
      api<P.Preview>(this.link, "preview", { body: { text, character }, signal: promptly() });
    const asked = this.seat.value && await askedBy(command, this.seat.value.role, read);
    const seat = this.seat.value;
    if (!asked || !seat || this.status.value !== "live") return;
    const { commitment, nonce } = pending.pledge = this.witness.pledge(seat, asked);
    pending.command = { ...command, commitment, nonce };
  }

  /** Settles what this seat's earlier pages left unanswered, and tells how it ended. */
  private resume(seat: string) {
    this.failedRoll.value = recall(`failed.${seat}`);
    for (const pending of this.outbox.open(seat)) {
      this.follow(pending, () => this.connection.send(pending, 1)).then(
        () => isNewRoll(pending.command) || toast(t.done),
        (error) => toast(explain(error), "error"),
      );
    }
  }

  private setFailedRoll(failed: FailedRoll | undefined) {
    this.failedRoll.value = failed;
    remember(`failed.${this.seatId.value}`, failed ?? null);
  }

  protected override greeting(): Greeting {
    return { ...super.greeting(), known: this.heads.known() };
  }

  protected override receive(frame: P.ServerFrame) {
    const before = this.state.value;
    super.receive(frame);
    if (frame.type === "lobby") this.lobby.value = frame;
    if (frame.type === "update") this.verify([frame.entry], true, before);
    if (frame.type === "welcome") {
      const isFirst = !this.seatId.value;
      this.seatId.value = frame.seat;
      this.strays ??= new StrayWatch(frame.seat, () => this.outbox.isAwaited);
      if (!frame.resumed) this.chain = new ChainChecker();
      this.heads.compare(frame);
      this.verify(frame.entries, frame.resumed, frame.resumed ? before : undefined);
      if (isFirst) this.resume(frame.seat);
      welcomes.value++;
    }
  }

  private verify(entries: P.Entry[], gapless: boolean, before?: P.StateView) {
    const seat = this.seat.value;
    for (const entry of entries) {
      if (seat && !this.chain.admits(entry, seat.role)) this.witness.warn("link");
      this.witness.see(entry, before);
      if (!leavesHeldAlone(entry)) before = undefined;
    }
    this.witness.followDcs(this.state.value!, entries);
    const spender = seat && this.witness.follow(seat, entries, { gapless });
    this.strays?.see(entries, spender, { gapless });
    this.heads.see(entries);
  }
}
