/** Every entry as one sentence, for the feed and for screen readers. */
import type * as P from "../generated/protocol.ts";
import { listOf, signed, strings } from "../i18n.ts";
import { codeName, outcomeName, roleName, seatName, severityName } from "../words.ts";
import { sheetChanges } from "./sheetChanges.ts";
import { isRollEntry } from "./standing.ts";
import { figuresOf, rollerOf, subjectOf, verdictOf } from "./verdict.ts";

const BRIEF_NAME = 18;

const titled = (name: string | null) => name ? ` — ${name}` : "";

/** The entries that need only a name. */
const named = strings({
  "campaign.created": (name: string) => [`${name} begins`, `Début de la campagne ${name}`],
  "campaign.edited": (name: string) => [`The campaign is ${name}`, `La campagne est ${name}`],
  "seat.added": (name: string) => [`${name} takes a seat`, `${name} prend place`],
  "seat.edited": (name: string) => [`${name}’s seat changed`, `Place modifiée : ${name}`],
  "seat.relinked": (name: string) => [`${name} has a new link`, `${name} a un nouveau lien`],
  "seat.revoked": (name: string) => [`${name} leaves the table`, `${name} quitte la table`],
  "character.added": (
    name: string,
  ) => [`${name} enters the story`, `${name} entre dans l’histoire`],
  "character.edited": (name: string) => [`${name}’s sheet changed`, `Fiche modifiée : ${name}`],
  "character.revealed": (name: string) => [`${name} appears`, `${name} apparaît`],
  "character.hidden": (name: string) => [`${name} slips from sight`, `${name} disparaît`],
  "blow.taken": (name: string) => [`${name} takes the hit`, `${name} encaisse le coup`],
  "track.added": (name: string) => [`New track: ${name}`, `Nouvelle jauge : ${name}`],
  "track.edited": (name: string) => [`Track changed: ${name}`, `Jauge modifiée : ${name}`],
  "track.revealed": (name: string) => [`Track revealed: ${name}`, `Jauge révélée : ${name}`],
  "track.hidden": (name: string) => [`Track hidden: ${name}`, `Jauge cachée : ${name}`],
});

const correction = strings({
  "roll.made": ["", ""],
  "roll.revealed": ["Revealed: ", "Révélé : "],
  "roll.voided": ["Voided: ", "Annulé : "],
  "roll.amended": ["Amended: ", "Corrigé : "],
  "roll.overruled": ["The GM decides: ", "Décision du MJ : "],
});

const t = strings({
  gmSits: ["The GM takes a seat", "Le MJ prend place"],
  settings: ["The house rules changed", "Les règles de la table ont changé"],
  keys: ["Every seat has a new dice key", "Chaque place a une nouvelle clé de dés"],
  started: (
    name: string | null,
  ) => [`Session begins${titled(name)}`, `Début de séance${titled(name)}`],
  ended: (name: string | null) => [`Session ends${titled(name)}`, `Fin de séance${titled(name)}`],
  archived: (name: string) => [`Archived: ${name}`, `Aux archives : ${name}`],
  unarchived: (name: string) => [`Out of the archives: ${name}`, `Retour des archives : ${name}`],
  plays: (player: string, name: string) => [`${player} plays ${name}`, `${player} joue ${name}`],
  handed: (name: string) => [`${name} changes hands`, `${name} change de mains`],
  unplayed: (name: string) => [`Nobody plays ${name} now`, `Plus personne ne joue ${name}`],
  by: (player: string) => [`by ${player}`, `par ${player}`],
  about: (name: string, what: string) => [`${name}: ${what}`, `${name} : ${what}`],
  now: (count: number) => [`(now ${count})`, `(total ${count})`],
  crossed: (level: number) => [
    `The threshold is crossed: permanent corruption ${level}`,
    `Le seuil est franchi : corruption permanente ${level}`,
  ],
  permanent: ["permanent corruption", "corruption permanente"],
  fight: ["A fight begins", "Le combat commence"],
  turn: (round: number, name: string) => [
    `Round ${round}: ${name} acts`,
    `Round ${round} : ${name} agit`,
  ],
  reordered: ["The turn order changed", "L’ordre du tour a changé"],
  peace: ["The fight is over", "Le combat est terminé"],
  asks: (who: string, skill: string) => [
    `The GM asks ${who} for a roll${titled(skill)}`,
    `Le MJ demande un jet à ${who}${titled(skill)}`,
  ],
  asksFirst: (
    skill: string,
    who: string,
  ) => [`The GM asks for ${skill}: ${who}`, `Le MJ demande ${skill} : ${who}`],
  withdrawn: ["The GM withdraws a request", "Le MJ retire une demande"],
  restored: (die: number) => [`back to D${die}`, `retour au D${die}`],
});

function editSentence({ name, before, after }: P.CharacterEntry, state?: P.StateView): string {
  if (!before || !after) return named["character.edited"](name);
  if (after.archived !== before.archived) return (after.archived ? t.archived : t.unarchived)(name);
  const changes = sheetChanges(before, after).join(", ");
  if (before.owner === after.owner) {
    return changes ? t.about(name, changes) : named["character.edited"](name);
  }
  const player = state?.seats[after.owner ?? ""];
  const handed = player
    ? t.plays(seatName(player), name)
    : (after.owner ? t.handed : t.unplayed)(name);
  return changes ? t.about(handed, changes) : handed;
}

function rollSentence(entry: P.RollEntry): string {
  const { roll, type, die_restored } = entry;
  const what = [rollerOf(roll, entry), subjectOf(roll, entry)];
  const result = type === "roll.voided"
    ? [die_restored && t.restored(die_restored)]
    : [figuresOf(roll), verdictOf(roll).word];
  return correction[type] + [...what, ...result].filter(Boolean).join(", ");
}

function corruptionSentence(
  { name, by, before, corruption, threshold, crossed }: P.CorruptionEntry,
) {
  if (!crossed && before.permanent !== corruption.permanent) {
    return t.about(name, `${t.permanent} ${corruption.permanent}`);
  }
  const change = t.about(name, `corruption ${signed(by)} (${corruption.temporary}/${threshold})`);
  return crossed ? `${change}. ${t.crossed(corruption.permanent)}` : change;
}

function whatHappened(entry: P.Entry, state?: P.StateView): string {
  if (isRollEntry(entry)) return rollSentence(entry);
  switch (entry.type) {
    case "campaign.configured":
      return t.settings;
    case "keys.renewed":
      return t.keys;
    case "seat.added":
      if (seatName(entry) === roleName.gm) return t.gmSits;
      break;
    case "session.started":
      return t.started(entry.name);
    case "session.ended":
      return t.ended(entry.name);
    case "harm.changed": {
      const harm = severityName[entry.severity].toLowerCase();
      return t.about(entry.name, `${signed(entry.by)} ${harm} ${t.now(entry.count)}`);
    }
    case "corruption.changed":
      return corruptionSentence(entry);
    case "fight.started":
      return t.fight;
    case "fight.advanced":
      return t.turn(entry.fight?.round ?? 1, entry.name ?? "…");
    case "fight.edited":
      return t.reordered;
    case "fight.ended":
      return t.peace;
    case "request.opened": {
      const { skill } = entry.request;
      return t.asks(listOf(entry.asked.map(({ name }) => name)), skill ? codeName[skill] : "");
    }
    case "request.cancelled":
      return t.withdrawn;
    case "campaign.edited":
      if (entry.archived) return t.archived(entry.name);
      break;
    case "character.edited":
      return editSentence(entry, state);
    case "track.edited": {
      if (entry.after?.archived && !entry.before?.archived) return t.archived(entry.name);
      const die = entry.after?.die;
      if (die !== entry.before?.die && die !== undefined) {
        return t.about(entry.name, die ? `D${die}` : outcomeName.spent);
      }
    }
  }
  const name = "role" in entry ? seatName(entry) : entry.name;
  // A newer server may send a type that this page does not know.
  return named[entry.type]?.(name) ?? entry.type;
}

/** With the state, it names the player who changed a sheet or a track. */
export function entrySentence(entry: P.Entry, state?: P.StateView): string {
  const sentence = whatHappened(entry, state);
  const author = state?.seats[entry.seat ?? ""];
  const signs = author?.role === "player" && /\.(edited|changed)$/.test(entry.type);
  return signs ? `${sentence} — ${t.by(author.name)}` : sentence;
}

/** For a single line: long names are cut, so that what happened to them is not. */
export function briefSentence(entry: P.Entry, state?: P.StateView): string {
  if (entry.type === "request.opened" && entry.request.skill) {
    return t.asksFirst(codeName[entry.request.skill], listOf(entry.asked.map(({ name }) => name)));
  }
  const sentence = whatHappened(entry, state);
  const name = "name" in entry && !("session" in entry) && entry.name || "";
  const letters = [...name];
  if (letters.length <= BRIEF_NAME) return sentence;
  return sentence.split(name).join(`${letters.slice(0, BRIEF_NAME - 1).join("").trimEnd()}…`);
}
