/** A request's hidden DC, sealed when it opens and opened when shown: `verifying/hidden_dc.py`. */
import type * as P from "../generated/protocol.ts";
import { isRollEntry } from "../rolls/standing.ts";
import { Ledger } from "../storage.ts";
import { type Finding, need, same } from "./flaws.ts";
import { seal } from "./hashes.ts";
import type { Held } from "./held.ts";
import { fitsItsDc, judgeAgain } from "./verdicts.ts";

const KEPT_ANSWERS = 100;

/** Nothing is left to reveal afterwards, so only one reveal has `dc_shown`. */
export const showsADc = ({ type, roll }: P.RollEntry): boolean =>
  type === "roll.revealed" && "dc_shown" in roll;

/** `sealed` is its request's seal, and `first` the roll as first made, if the seat has them. */
function checkShownDc(entry: P.RollEntry, sealed?: string, first?: P.TestRoll): Finding {
  const { roll, dc_opening } = entry;
  need(!roll.masked && roll.kind === "test" && roll.dc !== null, "OTHER_DC");
  // A device's tick passes on to this version of the roll.
  judgeAgain(roll);
  need(!first || first.physical || same(roll.faces, first.faces), "DICE_CHANGED");
  if (sealed === undefined || roll.against) return "Unproved.UNSEALED_DC";
  const dc = dc_opening?.dc ?? roll.dc;
  need(dc_opening && seal(dc_opening.salt, dc) === sealed, "OTHER_DC");
  need(!first || (first.outcome && fitsItsDc(first, dc)), "OTHER_VERDICT");
  return dc === roll.dc ? "Checked.DCS" : "Unproved.UNSEALED_DC";
}

/** Takes a seat's entries in order, from a record or live. */
export class SealedDcs {
  /** By request. */
  private seals = new Map<string | undefined, string>();
  /** The answers to those requests, as first made. */
  private first = new Map<string, P.TestRoll>();

  hold({ id, seal }: P.RequestView) {
    if (seal !== undefined && !this.seals.has(id)) this.seals.set(id, seal);
  }

  take(entry: P.Entry): Finding | undefined {
    if (entry.type === "request.opened") this.hold(entry.request);
    if (!isRollEntry(entry)) return;
    const { roll, opening } = entry;
    const sealed = this.seals.get("request" in roll ? roll.request : undefined);
    const made = opening?.roll ?? (entry.type === "roll.made" ? roll : undefined);
    if (sealed && made?.masked === false && made.kind === "test") this.first.set(roll.id, made);
    if (showsADc(entry)) return checkShownDc(entry, sealed, this.first.get(roll.id));
  }
}

/** This device's own answers to a sealed DC. They are stored, since it may be shown a week later. */
export class AwaitedDcs {
  private answers: Ledger<[sealed: string, first: P.TestRoll]>;

  constructor(campaign: string) {
    this.answers = new Ledger(`dcs.${campaign}`, KEPT_ANSWERS);
  }

  /** Only the seal that was held before the roll proves anything. */
  keep(made: P.OpenRoll, held?: Held) {
    if (made.kind !== "test" || made.dc !== null) return;
    const sealed = held?.requests[made.request ?? ""]?.seal;
    if (sealed) this.answers.set(made.id, [sealed, made]);
  }

  /** Throws a Flaw if the entry shows another DC. */
  areProvedBy(entry: P.RollEntry): boolean {
    const answer = showsADc(entry) && this.answers.all()[entry.roll.id];
    return !!answer && checkShownDc(entry, ...answer) === "Checked.DCS";
  }
}
