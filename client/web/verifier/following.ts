/** Sheets, tracks and requests across a file, and each roll derived again from them. */
import type * as P from "@/generated/protocol.ts";
import { DEFAULT_SETTINGS } from "@/generated/rules.ts";
import { checksOf, deriveAgain, hasTheVisibilityOf, score, skillsIn } from "@/proof/deriving.ts";
import { type Finding, need, same, sameIn } from "@/proof/flaws.ts";
import { type Held, NOTHING_HELD } from "@/proof/held.ts";
import { SealedDcs } from "@/proof/hiddenDc.ts";
import { isRollEntry } from "@/rolls/standing.ts";
import { derive } from "@/rules/sheet.ts";
import { heldAfter, isAboutACharacter } from "./heldAfter.ts";
import type { Rollers } from "./rollers.ts";
import type { Tally } from "./tally.ts";

const ROLLED_FROM = ["skills", "armour", "overrides", "talents", "conditions"];

/** A weapon's track comes into a seat's sight, or leaves it, with no entry about the sheet. */
const armsOf = (sheet: P.CharacterView | null) =>
  sheet?.weapons?.map(({ name, skill, die }) => [name, skill, die]) ?? [];

const typedSince = (old: P.ModifierView[], now: P.ModifierView[]): Finding[] =>
  now.filter((each) => each.kind !== "skill" && !old.some((other) => same(each, other)))
    .map(() => "Unproved.TYPED");

export class Following {
  private held = NOTHING_HELD;
  private dcs = new SealedDcs();
  /** By masked roll, for its reveal. */
  private whenSealed = new Map<string, Held>();
  /** By roll, for an amendment. */
  private rolledFrom = new Map<string, Held["sheets"]>();

  constructor(private tally: Tally, private fromTheStart: boolean, private rollers: Rollers) {}

  take(entry: P.Entry) {
    if (isRollEntry(entry)) this.roll(entry).forEach((finding) => this.tally.add(finding));
    else if (isAboutACharacter(entry)) this.sheet(entry);
    const shown = this.dcs.take(entry);
    if (shown) this.tally.add(shown);
    this.held = heldAfter(this.held, entry);
  }

  private sheet({ character, before, after }: P.CharacterEntry) {
    const held = this.held.sheets[character];
    const isSame = held && sameIn(before, held, [...ROLLED_FROM, "spells"]) &&
      same(armsOf(before), armsOf(held));
    need(!held || isSame, "SHEET_MOVED");
    for (const sheet of [before, after]) {
      if (!sheet?.skills) continue;
      need([...ROLLED_FROM, "derived", "weapons"].every((key) => key in sheet), "WRONG_SHEET");
      // A session's file may not give the base of RESISTANCE_PHYSIQUE: then any will do.
      const base = (sheet.derived?.RESISTANCE_PHYSIQUE ?? 0) - (sheet.skills.CON ?? 0);
      const settings = this.held.settings ??
        (this.fromTheStart ? DEFAULT_SETTINGS : { physical_resistance_base: base });
      need(same(sheet.derived, derive(sheet, settings)), "WRONG_SHEET");
    }
  }

  private roll(entry: P.RollEntry): Finding[] {
    const [{ roll, opening, before }, held] = [entry, this.held];
    if (entry.type === "roll.made") {
      const isAwaited = entry.request === undefined || held.requests[entry.request];
      need(isAwaited || !this.fromTheStart, "NOT_AS_REQUESTED");
      if (roll.masked) {
        need(hasTheVisibilityOf(held.requests[entry.request ?? ""], roll), "NOT_AS_REQUESTED");
        this.whenSealed.set(roll.id, held);
        return [];
      }
      need(sameIn(roll, entry, ["request", "track"]), "NOT_AS_REQUESTED");
      return this.derived(held, roll, false);
    }
    const then = this.whenSealed.get(roll.id);
    if (entry.type === "roll.revealed" && opening && then) {
      this.whenSealed.delete(roll.id);
      return this.derived(then, opening.roll, true);
    }
    const amends = entry.type === "roll.amended" && !roll.masked && before && !before.masked;
    return amends ? this.amended(before, roll) : [];
  }

  private derived(held: Held, roll: P.OpenRoll, opened: boolean): Finding[] {
    this.rolledFrom.set(roll.id, held.sheets);
    return deriveAgain(held, roll, this.rollers.of(roll.seat).role, opened);
  }

  /** Another skill is read off today's sheet or, if its owner has changed, the roll's own. */
  private amended(before: P.OpenRoll, after: P.OpenRoll): Finding[] {
    if (before.kind === "free" && after.kind === "free") {
      need(same(skillsIn(before.modifiers), skillsIn(after.modifiers)), "WRONG_SKILL");
      return typedSince(before.modifiers, after.modifiers);
    }
    return checksOf(after).flatMap(([, { character, skill, modifiers }], index) => {
      const [, was] = checksOf(before)[index];
      const [found, skills] = [typedSince(was.modifiers, modifiers), skillsIn(modifiers)];
      if (skill === was.skill && same(skills, skillsIn(was.modifiers))) return found;
      need(skills.length === 1 && skills[0].label === skill, "WRONG_SKILL");
      const sheets = [this.rolledFrom.get(after.id), this.held.sheets]
        .flatMap((each) => each?.[character ?? ""] ?? []);
      const fits = sheets.some((sheet) => score(sheet, skill) === skills[0].value);
      need(fits || sheets.length < 2, "WRONG_SKILL");
      return [...found, fits ? "Checked.MODIFIERS" : "Unproved.NO_SHEET"];
    });
  }
}
