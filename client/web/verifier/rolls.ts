/** Rolls across a file: commitments, seals and reveals, as in `verifying/rolls.py`. */
import type * as P from "@/generated/protocol.ts";
import { DEFAULT_SETTINGS } from "@/generated/rules.ts";
import { type Fields, type Finding, need, same, without } from "@/proof/flaws.ts";
import { canonical, seal } from "@/proof/hashes.ts";
import { showsADc } from "@/proof/hiddenDc.ts";
import { isOpenToAll, openedToTheTable } from "@/proof/tableView.ts";
import { judgeAgain } from "@/proof/verdicts.ts";
import { drawsAfter } from "@/proof/witness.ts";
import { kindOf } from "@/rolls/registry.ts";
import { isRollEntry } from "@/rolls/standing.ts";
import { checkCorrection, unchangeable } from "./corrections.ts";
import { isObject } from "./lines.ts";
import { checkRoller, type Roller, type Rollers } from "./rollers.ts";
import type { Tally } from "./tally.ts";

const JUDGED_BY = ["naturals_decide", "wear_ends"] as const;
const NAME_FIELDS = ["character_name", "target_name", "track_name"];

/** The seat and the settings that a roll is checked against, as they were when it was made. */
interface Terms {
  roller: Roller;
  settings?: P.SettingsView;
}

interface Known extends Partial<Terms> {
  /** As this seat last saw it. */
  roll: P.RollView;
  /** What even a masked entry says of it. */
  heading: string;
  seal?: string;
}

const isSealed = ({ visibility }: P.RollView) => visibility === "private" || visibility === "blind";

const headingOf = ({ kind, visibility, character }: P.RollView, made: P.Entry | P.OpenRoll) =>
  canonical([kind, visibility, character, made.at, made.seat]);

const checkIn = ({ skill, edge, faces, kept, modifiers, total }: P.TestRoll | P.SideView) =>
  canonical([skill, edge, faces, kept, modifiers, total]);

/** A secret roll, less the names that its reveal brings up to date. */
function unnamed(part: unknown): unknown {
  if (!isObject(part)) return part;
  const fields = Object.entries(without(part, ...NAME_FIELDS));
  return Object.fromEntries(fields.map(([key, value]) => [key, unnamed(value)]));
}

export class Rolls {
  private known = new Map<string, Known>();
  /** By roll, its share of "Unproved.HIDDEN_DC". */
  private unshown = new Map<string, number>();
  private settings?: P.SettingsView;

  constructor(private tally: Tally, private fromTheStart: boolean, private rollers: Rollers) {
    if (fromTheStart) this.settings = DEFAULT_SETTINGS;
  }

  take(entry: P.Entry) {
    if (entry.type === "keys.renewed") this.tally.add("Unproved.RENEWALS");
    else if (entry.type === "campaign.configured") this.settings = entry.settings;
    else if (entry.type === "blow.taken" || entry.type === "blow.closed") {
      const attack = this.cited(entry.attack)?.roll;
      need(
        !attack || (!attack.masked && "hash" in entry === isOpenToAll(attack)),
        "WRONG_AUDIENCE",
      );
    } else if (isRollEntry(entry)) {
      const { roll } = entry;
      if (!roll.masked) {
        const verdict = judgeAgain(roll) ? "Checked.VERDICTS" : "Unproved.HIDDEN_DC";
        this.count(entry, roll.overruled ? "Unproved.OVERRULED" : verdict);
      }
      if (entry.type === "roll.made") this.made(entry);
      else this.revisited(entry);
    }
    this.rollers.take(entry);
  }

  private count(entry: P.RollEntry, verdict: Finding) {
    const [{ id }, counts] = [entry.roll, Number(entry.type !== "roll.voided")];
    const unshown = this.unshown.get(id) ?? 0;
    this.tally.add(verdict, counts);
    if (verdict === "Unproved.HIDDEN_DC") this.unshown.set(id, unshown + counts);
    else if (showsADc(entry) && this.unshown.delete(id)) {
      this.tally.add("Unproved.HIDDEN_DC", -unshown);
    }
  }

  /** Undefined if the roll is from before the file's session. */
  private cited(id: string): Known | undefined {
    if (!this.known.has(id)) {
      need(!this.fromTheStart, "UNKNOWN_ROLL");
      this.tally.add("Unproved.EARLIER");
    }
    return this.known.get(id);
  }

  private made(entry: P.RollEntry) {
    const { roll, seal } = entry;
    const terms = { roller: this.rollers.of(entry.seat), settings: this.settings };
    need(roll.id === entry.id && !roll.voided, "NOT_NEW");
    need(isSealed(roll) === "seal" in entry, "UNSEALED");
    if (roll.masked) {
      need("seal" in entry, "UNSEALED");
      this.tally.add("Unproved.SEALED");
    } else {
      need(roll.at === entry.at && roll.seat === entry.seat, "NOT_NEW");
      this.firstVersion(roll, terms);
      this.citations(roll);
      if ("seal" in entry) {
        need(same(openedToTheTable(roll), this.open(entry, seal)), "BROKEN_SEAL");
      }
    }
    if ("seal" in entry || "proof" in roll) {
      const { commitment } = terms.roller;
      need((entry.next_commitment ?? commitment) !== commitment, "KEY_KEPT");
    }
    this.known.set(roll.id, { roll, heading: headingOf(roll, entry), seal, ...terms });
  }

  private firstVersion(roll: P.OpenRoll, { roller, settings }: Terms) {
    checkRoller(roller, roll);
    const follows = (rule: typeof JUDGED_BY[number]) =>
      !settings || !(rule in roll) || (roll as Fields)[rule] === settings[rule];
    need(JUDGED_BY.every(follows), "OTHER_SETTINGS");
    need(!roll.voided && !roll.revealed && !roll.overruled && !("dc_shown" in roll), "NOT_NEW");
    if (roll.physical || roll.visibility === "secret") {
      return this.tally.add(roll.physical ? "Unproved.PHYSICAL" : "Unproved.SECRET");
    }
    need(roll.proof, "NO_PROOF");
    const unknown = roller.commitment === undefined && !this.fromTheStart;
    need(unknown || roll.proof.commitment === roller.commitment, "UNCOMMITTED");
    const draw = roll.proof.key.length >= 32 && drawsAfter(roll);
    need(draw && (kindOf(roll).followsLaterDraws?.(roll, draw) ?? true), "CHOSEN_FACES");
    this.tally.add(unknown ? "Unproved.EARLIER" : "Checked.DICE");
  }

  private citations(roll: P.OpenRoll) {
    for (const side of roll.kind === "opposed" ? [roll.first, roll.second] : []) {
      const cited = side.roll === null ? undefined : this.cited(side.roll)?.roll;
      if (!cited || cited.masked) continue;
      need(cited.kind === "test" && checkIn(cited) === checkIn(side), "WRONG_CITATION");
    }
  }

  /** Returns the roll as it was sealed. */
  private open({ opening, roll }: P.RollEntry, sealed?: string): P.OpenRoll {
    need(opening, "UNSEALED");
    need(!roll.masked && same(unchangeable(opening.roll), unchangeable(roll)), "BROKEN_SEAL");
    need(sealed === undefined || sealed === seal(opening.salt, opening.roll), "BROKEN_SEAL");
    this.tally.add("Checked.SEALS", sealed !== undefined);
    return opening.roll;
  }

  private revisited(entry: P.RollEntry) {
    const [{ roll }, reveals] = [entry, entry.type === "roll.revealed"];
    const mayBeNew = reveals && roll.visibility === "secret";
    const known = mayBeNew ? this.known.get(roll.id) : this.cited(roll.id);
    const heading = roll.masked ? known?.heading ?? "" : headingOf(roll, roll);
    need(!known || heading === known.heading, "DICE_CHANGED");
    const previous = reveals ? this.revealed(entry, known) : [checkCorrection(entry, this.tally)];
    if (known && previous.length) {
      const compared = known.roll.visibility === "secret" && reveals && !isOpenToAll(known.roll)
        ? unnamed
        : <T>(it: T) => it;
      need(previous.some((each) => same(compared(each), compared(known.roll))), "OVERREACH");
    }
    this.tally.add("Checked.CORRECTIONS", !!known);
    // A masked roll from before the session gives nothing to check its reveal against.
    if (known || !roll.masked) this.known.set(roll.id, { ...known, roll, heading });
  }

  /** Returns the versions that may have come before, if this seat saw it whole. */
  private revealed(entry: P.RollEntry, known?: Known): object[] {
    const { roll } = entry;
    need(!roll.masked && roll.revealed !== (roll.visibility === "public"), "OVERREACH");
    // As the table saw it, as the GM did, and as a seat that already knew the DC.
    const bare = without(roll, "dc_shown");
    const earlier = showsADc(entry)
      ? [{ ...bare, dc: null }, { ...bare, hide_dc: true }, bare]
      : [roll];
    if (!roll.revealed || (known && isOpenToAll(known.roll))) {
      need(showsADc(entry), "OVERREACH");
      return earlier;
    }
    const unseen = !known || known.roll.masked;
    // Without the terms of that time, check only the seat's role, which never changes.
    const terms = known?.roll.masked && known.roller
      ? known as Terms
      : { roller: { role: this.rollers.of(roll.seat).role } };
    if (isSealed(roll)) {
      const made = this.open(entry, known?.seal);
      judgeAgain(made);
      if (unseen) {
        this.tally.add("Unproved.SEALED", known ? -1 : 0);
        this.firstVersion(made, terms);
        const now = openedToTheTable({
          ...earlier[0] as P.OpenRoll,
          revealed: false,
          voided: false,
        });
        this.tally.add("Unproved.CHANGED_UNSEEN", !same(now, made));
      }
    } else if (unseen) {
      checkRoller(terms.roller, roll);
      this.tally.add("Unproved.SECRET");
    }
    // A test may be amended once what cites it is void.
    if (unseen && !roll.voided) this.citations(roll);
    return unseen ? [] : earlier.map((each) => ({ ...each, revealed: false }));
  }
}
