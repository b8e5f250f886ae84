/** A roll in words. */
import type * as P from "../generated/protocol.ts";
import { numeral, signed, strings } from "../i18n.ts";
import { codeName, common, kindName, outcomeName, roleName, severityName } from "../words.ts";

const t = strings({
  criticalSuccess: ["Critical success", "Réussite critique"],
  criticalFailure: ["Critical failure", "Échec critique"],
  wins: (name: string) => [`${name} wins`, `${name} l’emporte`],
  first: ["The first", "Le premier"],
  second: ["The second", "Le second"],
  toTheGm: ["Sent to the GM", "Transmis au MJ"],
  inPrivate: ["Rolled in private", "Lancé en privé"],
  againstAll: ["Against the group", "Contre le groupe"],
  talent: ["talent", "talent"],
  circumstance: ["circumstance", "circonstance"],
  versus: (what: string) => [`vs ${what}`, `contre ${what}`],
  on: (name: string) => [`on ${name}`, `sur ${name}`],
});

export type Tone = "triumph" | "good" | "neutral" | "bad" | "dire" | "veiled";

const TONES = {
  success: "good",
  failure: "bad",
  fatigue: "neutral",
  severe: "bad",
  critical: "dire",
  holds: "good",
  degrades: "bad",
  spent: "dire",
} as const;

export function verdictOf(roll: P.RollView): { word: string; tone: Tone } {
  if (roll.masked) {
    return { word: roll.visibility === "private" ? t.inPrivate : t.toTheGm, tone: "veiled" };
  }
  if (roll.kind === "free") return { word: numeral(roll.total), tone: "neutral" };
  if (roll.kind === "opposed") {
    return { word: t.wins(roll[roll.outcome].character_name ?? t[roll.outcome]), tone: "neutral" };
  }
  if (roll.kind === "damage") {
    return { word: severityName[roll.outcome], tone: TONES[roll.outcome] };
  }
  if (!roll.outcome) return { word: t.againstAll, tone: "neutral" };
  if (roll.kind === "test" && roll.critical && !roll.overruled) {
    return roll.outcome === "success"
      ? { word: t.criticalSuccess, tone: "triumph" }
      : { word: t.criticalFailure, tone: "dire" };
  }
  return { word: outcomeName[roll.outcome], tone: TONES[roll.outcome] };
}

/** What a masked roll does not carry, and its entry does. */
export type RollNames = Partial<Pick<P.RollEntry, "name" | "track_name" | "seat">>;

/** The character, else the track, else whoever sent it. */
export function rollerOf(roll: P.RollView, names: RollNames = {}, state?: P.StateView): string {
  const sender = state?.seats[(roll.masked ? names.seat : roll.seat) ?? ""]?.name;
  const character = roll.masked
    ? names.name ?? state?.characters[roll.character ?? ""]?.name
    : roll.character_name;
  return character ?? sender ?? (state ? roleName.gm : "");
}

/** What was rolled: "Strength", "Sword vs Bandit", "Wear · Rations". */
export function subjectOf(roll: P.RollView, names: RollNames = {}): string {
  if (roll.masked) return [kindName[roll.kind], names.track_name].filter(Boolean).join(" · ");
  switch (roll.kind) {
    case "test": {
      const what = roll.weapon?.name ?? (roll.skill ? codeName[roll.skill] : "D20");
      const target = roll.against?.character_name;
      return target ? `${what} ${t.versus(target)}` : what;
    }
    case "opposed":
      return kindName.opposed;
    case "damage":
      return `${kindName.damage} D${roll.die} ${roll.target_name ? t.on(roll.target_name) : ""}`
        .trim();
    case "wear":
      return `${kindName.wear} · ${roll.track_name}`;
    case "free":
      return roll.formula;
  }
}

export function modifierText({ kind, label, value }: P.ModifierView): string {
  const name = kind === "skill" ? codeName[label as P.Code] ?? label : label || t[kind];
  return `${signed(value)}\u00a0${name}`;
}

/** "vs DC 12", "vs Perception", or nothing where this seat may not know. */
export function difficultyOf({ dc, against }: Pick<P.RequestView, "dc" | "against">): string {
  const known = typeof dc === "number";
  if (against) return t.versus(codeName[against.defence] + (known ? `\u00a0${numeral(dc)}` : ""));
  return known ? t.versus(common.dc(dc)) : "";
}

/** The figures behind a verdict, on one line. */
export function figuresOf(roll: P.RollView): string {
  if (roll.masked || roll.kind === "free") return "";
  if (roll.kind === "test") return `${numeral(roll.total)} ${difficultyOf(roll)}`.trim();
  if (roll.kind !== "opposed") return String(roll.kept ?? "");
  return `${numeral(roll.first.total)} ${t.versus(numeral(roll.second.total))}`;
}
