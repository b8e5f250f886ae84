/** A roll in words. */
import type * as P from "../generated/protocol.ts";
import { numeral, signed, strings } from "../i18n.ts";
import {
  codeName,
  common,
  criticalName,
  kindName,
  outcomeName,
  purposeName,
  roleName,
  seatName,
  severityName,
  weaponName,
} from "../words.ts";

const t = strings({
  wins: (name: string) => [`${name} wins`, `${name} l’emporte`],
  first: ["The first", "Le premier"],
  second: ["The second", "Le second"],
  toTheGm: ["Sent to the GM", "Transmis au MJ"],
  inPrivate: ["Rolled in private", "Lancé en privé"],
  againstAll: ["Against the group", "Contre le groupe"],
  surprised: (count: number) =>
    count
      ? [`${count} surprised`, `${count} surpris`]
      : ["Nobody is surprised", "Personne n’est surpris"],
  reached: ["DC reached", "DC atteinte"],
  missed: ["DC not reached", "DC non atteinte"],
  natural: (face: number) => [`Natural ${face}`, `${face} naturel`],
  hit: ["Hit", "Touché"],
  miss: ["Miss", "Manqué"],
  dodged: ["Dodged", "Esquive réussie"],
  notDodged: ["Dodge failed", "Esquive ratée"],
  blocked: ["Blocked", "Blocage réussi"],
  notBlocked: ["Block failed", "Blocage raté"],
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

interface Verdict {
  word: string;
  tone: Tone;
}

const REVERSED: Partial<Record<Tone, Tone>> = {
  triumph: "dire",
  good: "bad",
  bad: "good",
  dire: "triumph",
};

/** A blow or a parry is coloured as the party feels it: a foe's hit is bad news. */
function felt(tone: Tone, opponent?: string | null, state?: P.StateView): Tone {
  return state?.characters[opponent ?? ""]?.party && REVERSED[tone] || tone;
}

export const isAttack = ({ weapon, against }: P.TestRoll): boolean =>
  !!weapon || (against?.defence === "RESISTANCE_PHYSIQUE" && !against.characters);

/** The two sides of an opposed test that is a dodge or a block. */
function parryOf(roll: P.RollView) {
  if (roll.masked || roll.kind !== "opposed" || !roll.attacker) return;
  const defender = roll[roll.attacker === "first" ? "second" : "first"];
  const { skill } = defender;
  if (skill !== "ESQUIVE" && skill !== "BLOCAGE") return;
  return { skill, defender, attacker: roll[roll.attacker], won: roll.outcome !== roll.attacker };
}

/** "Critical success" or "Critical failure", where a natural roll decided. */
export function criticalOf({ critical, overruled, outcome }: P.TestRoll): string | false {
  return critical && !overruled && criticalName[outcome ?? "failure"];
}

function testVerdict(roll: P.TestRoll, state?: P.StateView): Verdict {
  const { outcome, beats, purpose } = roll;
  if (!outcome) {
    const word = beats && purpose === "stealth" ? t.surprised(beats.length) : t.againstAll;
    return { word, tone: "neutral" };
  }
  const [critical, success] = [criticalOf(roll), outcome === "success"];
  const tone = critical ? (success ? "triumph" : "dire") : TONES[outcome];
  if (isAttack(roll)) {
    return { word: success ? t.hit : t.miss, tone: felt(tone, roll.against?.character, state) };
  }
  if (purpose === "danger") {
    // The rules do not say which outcome means danger, so neither is called a success.
    const word = critical ? t.natural(roll.kept) : success ? t.reached : t.missed;
    return { word, tone: "neutral" };
  }
  return { word: critical || outcomeName[outcome], tone };
}

export function verdictOf(roll: P.RollView, state?: P.StateView): Verdict {
  if (roll.masked) {
    return { word: roll.visibility === "private" ? t.inPrivate : t.toTheGm, tone: "veiled" };
  }
  if (roll.kind === "free") return { word: numeral(roll.total), tone: "neutral" };
  if (roll.kind === "test") return testVerdict(roll, state);
  const parry = parryOf(roll);
  if (parry) {
    const [won, lost] = parry.skill === "ESQUIVE"
      ? [t.dodged, t.notDodged]
      : [t.blocked, t.notBlocked];
    const tone = felt(parry.won ? "good" : "bad", parry.attacker.character, state);
    return { word: parry.won ? won : lost, tone };
  }
  if (roll.kind === "opposed") {
    return { word: t.wins(roll[roll.outcome].character_name ?? t[roll.outcome]), tone: "neutral" };
  }
  if (roll.kind === "damage") {
    return { word: severityName[roll.outcome], tone: TONES[roll.outcome] };
  }
  return { word: outcomeName[roll.outcome], tone: TONES[roll.outcome] };
}

/** What a masked roll does not carry, and its entry does. */
export type RollNames = Partial<Pick<P.RollEntry, "name" | "track_name" | "seat">>;

/** The character, else the track, else whoever sent it. */
export function rollerOf(roll: P.RollView, names: RollNames = {}, state?: P.StateView): string {
  const sender = state?.seats[(roll.masked ? names.seat : roll.seat) ?? ""];
  const character = roll.masked
    ? names.name ?? state?.characters[roll.character ?? ""]?.name
    : parryOf(roll)?.defender.character_name ?? roll.character_name;
  return character ?? (sender && seatName(sender)) ?? (state ? roleName.gm : "");
}

const titled = (what: string | null, purpose?: P.Purpose): string =>
  [what, purpose && purposeName[purpose]].filter(Boolean).join(" · ");

const facing = (what: string, name?: string | null): string =>
  name ? `${what} ${t.versus(name)}` : what;

/** What was rolled: "Strength", "Sword vs Bandit", "Wear · Rations", "Danger". */
export function subjectOf(roll: P.RollView, names: RollNames = {}): string {
  if (roll.masked) return [kindName[roll.kind], names.track_name].filter(Boolean).join(" · ");
  switch (roll.kind) {
    case "test": {
      const what = roll.weapon ? weaponName(roll.weapon.name) : roll.skill && codeName[roll.skill];
      const title = titled(what, roll.purpose) || "D20";
      return facing(title, roll.against?.character_name);
    }
    case "opposed": {
      const parry = parryOf(roll);
      return parry
        ? facing(codeName[parry.skill], parry.attacker.character_name)
        : titled(kindName.opposed, roll.purpose);
    }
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

/** What a test had to reach. An attack's title names its target, so a number is enough. */
export function barOf(roll: P.TestRoll): string {
  if (roll.against?.defence !== "RESISTANCE_PHYSIQUE" || !isAttack(roll)) return difficultyOf(roll);
  return roll.dc === null ? "" : t.versus(numeral(roll.dc));
}

/** The figures behind a verdict, on one line. */
export function figuresOf(roll: P.RollView): string {
  if (roll.masked || roll.kind === "free") return "";
  if (roll.kind === "test") return `${numeral(roll.total)} ${barOf(roll)}`.trim();
  if (roll.kind === "damage") return String(roll.kept);
  if (roll.kind === "wear") {
    if (roll.outcome === "degrades") return `D${roll.die} → D${roll.die_after}`;
    return roll.die ? `D${roll.die}` : "";
  }
  const { defender = roll.first, attacker = roll.second } = parryOf(roll) ?? {};
  return `${numeral(defender.total)} ${t.versus(numeral(attacker.total))}`;
}
