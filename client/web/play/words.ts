import { ofName, strings } from "@/i18n.ts";

export const tabName = strings({
  roll: ["Dice", "Dés"],
  sheet: ["Sheet", "Fiche"],
  table: ["Table", "Table"],
  notes: ["Notes", "Notes"],
});

export const t = strings({
  views: ["Views", "Vues"],
  rules: ["Rules of this table", "Règles de cette table"],
  audit: ["Past sessions and rolls", "Séances et jets passés"],
  life: ["Their life so far", "Sa vie jusqu’ici"],
  fairDice: ["Are the dice fair?", "Les dés sont-ils honnêtes ?"],
  why: ["Why?", "Pourquoi ?"],
  seatedAs: (
    name: string,
  ) => [`You are seated as ${name}.`, `Vous êtes à table sous le nom ${ofName(name)}.`],
  noCharacter: [
    "You have no character yet. Make one, or wait for the GM to hand you one.",
    "Vous n’avez pas encore de personnage. Créez-en un, ou attendez que le MJ vous en confie un.",
  ],
  taken: (name: string) => [
    `${name} was no longer free when the GM let you in.`,
    `${name} n’était plus libre quand le MJ vous a fait entrer.`,
  ],
  newCharacter: ["New character", "Nouveau personnage"],
  editSheet: ["Edit the sheet", "Modifier la fiche"],
  byTheGm: ["Rolled by the GM", "Lancé par le MJ"],
  myLastRoll: ["Your last roll", "Votre dernier jet"],
  forYou: ["Waiting for you", "On vous attend"],
  yourTurn: ["Your turn", "À vous"],
  turnOf: (name: string) => [`${name} acts`, `${name} agit`],
  feed: ["Chronicle", "Chronique"],
  typeRoll: ["Type a roll", "Saisir un jet"],
  lasting: ["Counted in:", "Déjà compté :"],
  otherRolls: ["Other rolls", "Autres jets"],

  roll: (what: string) => [`Roll ${what}`, `Lancer ${what}`],
  rollDamage: (die: number) => [`Roll damage, D${die}`, `Lancer les dégâts, D${die}`],
  chooseDamage: ["Roll damage…", "Lancer les dégâts…"],
  optionsFor: (what: string) => [`Options for ${what}`, `Options pour ${what}`],
  noTarget: ["No target", "Sans cible"],
  label: ["What for", "Pour quoi faire"],
  using: ["Escape with", "S’évader avec"],
  more: ["Label and target", "Libellé et cible"],
  readFaces: (count: number) =>
    count > 1 ? ["Tap both faces", "Touchez les deux faces"] : ["Tap the face", "Touchez la face"],

  dieShows: (place: number, face?: number) => [
    `Die ${place}: ${face ?? "empty"}`,
    `Dé ${place} : ${face ?? "vide"}`,
  ],
  correctFace: ["To correct a face, tap its die", "Pour corriger une face, touchez son dé"],

  hits: (attacker: string, target: string | undefined, total: number) => [
    `${attacker} hits ${target ? `${target} ` : ""}with\u00a0${total}`,
    `${attacker} fait\u00a0${total} et touche${target ? ` ${target}` : ""}`,
  ],
  toBeat: (name: string, total: number) => [
    `Against ${name}’s ${total}`,
    `Contre le ${total} ${ofName(name)}`,
  ],
  hitCount: (
    place: number,
    count: number,
  ) => [`Hit ${place} of ${count}`, `Coup ${place} sur ${count}`],
  oppose: ["Oppose", "S’opposer"],

  wearHint: ["One tap rolls the test.", "Un appui lance le test."],
  justTested: (name: string) => [
    `${name} was tested a moment ago, so nothing more was rolled.`,
    `Le test ${ofName(name)} vient d’être lancé : rien de plus n’a été lancé.`,
  ],
  editTrack: (name: string) => [`Repair or change ${name}`, `Réparer ou modifier ${name}`],
  threshold: ["Wears on this or less", "S’use sur ce chiffre ou moins"],

  harm: ["Harm", "Blessures"],
  overThreshold: ["Over the threshold", "Seuil dépassé"],
  newCondition: ["New condition", "Nouvel état"],
  whenChosen: ["when chosen", "au choix"],
  defences: ["Defences", "Défenses"],
});

/** Why a roll's dialog closed by itself. */
export const closedBecause = strings({
  track: ["That track is no longer at the table.", "Cette jauge n’est plus à la table."],
  character: ["You no longer play that character.", "Vous ne jouez plus ce personnage."],
  request: ["The GM no longer awaits that roll.", "Le MJ n’attend plus ce jet."],
  voided: ["The GM voided that attack.", "Le MJ a annulé cette attaque."],
  reaction: [
    "That attack no longer awaits your reaction.",
    "Cette attaque n’attend plus votre réaction.",
  ],
  damage: ["That attack no longer awaits its damage.", "Cette attaque n’attend plus ses dégâts."],
  opposing: ["That roll can no longer be opposed.", "On ne peut plus s’opposer à ce jet."],
});
