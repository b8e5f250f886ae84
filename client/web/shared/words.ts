/** The game's vocabulary, and the few words that every page needs. */
import type { SeatView } from "./generated/protocol.ts";
import { NAMES } from "./generated/rules.ts";
import { strings, translate } from "./i18n.ts";

export const codeName = strings(NAMES);

export const groupName = strings({
  physical: ["Physical", "Physique"],
  mental: ["Mental", "Mental"],
  social: ["Social", "Social"],
  combat: ["Combat", "Combat"],
  reaction: ["Reaction", "Réaction"],
  exploration: ["Exploration", "Exploration"],
});

export const severityName = strings({
  fatigue: ["Fatigue", "Fatigue"],
  severe: ["Severe wound", "Blessure sévère"],
  critical: ["Critical wound", "Blessure critique"],
});

export const outcomeName = strings({
  success: ["Success", "Réussite"],
  failure: ["Failure", "Échec"],
  holds: ["Holds", "Tient bon"],
  degrades: ["Wears down", "Se dégrade"],
  spent: ["Spent", "Épuisé"],
});

export const criticalName = strings({
  success: ["Critical success", "Réussite critique"],
  failure: ["Critical failure", "Échec critique"],
});

export const correctionName = strings({
  voided: ["Voided", "Annulé"],
  amended: ["Amended", "Corrigé"],
  overruled: ["The GM’s decision", "Décision du MJ"],
});

export const kindName = strings({
  test: ["Test", "Test"],
  opposed: ["Opposed test", "Test en opposition"],
  damage: ["Damage", "Dégâts"],
  wear: ["Wear", "Usure"],
  free: ["Free roll", "Jet libre"],
});

export const edgeName = strings({
  plain: ["Normal", "Normal"],
  advantage: ["Advantage", "Avantage"],
  disadvantage: ["Disadvantage", "Désavantage"],
});

export const visibilityName = strings({
  public: ["Public", "Public"],
  private: ["Private", "Privé"],
  blind: ["Blind", "Aveugle"],
  secret: ["Secret", "Secret"],
});

export const purposeName = strings({
  danger: ["Danger", "Danger"],
  diversion: ["Diversion", "Diversion"],
  knowledge: ["Knowledge", "Connaissance"],
  stealth: ["Stealth", "Discrétion"],
  information: ["Information", "Informations"],
  intentions: ["Intentions", "Intentions"],
});

export const roleName = strings({
  gm: ["GM", "MJ"],
  player: ["Player", "Joueur"],
  display: ["Display", "Écran"],
});

/** A campaign's first seat is named "MJ", which is a role and so follows the language. */
export const seatName = ({ name, role }: Pick<SeatView, "name" | "role">): string =>
  role === "gm" && name === "MJ" ? roleName.gm : name;

const STOCK_WEAPON = ["Attack", "Attaque"] as const;

/** A quick NPC's weapon is stored in its maker's language, and shown in the reader's. */
export const weaponName = (name: string): string =>
  STOCK_WEAPON.some((stock) => stock === name) ? translate(STOCK_WEAPON) : name;

export const common = strings({
  add: ["Add", "Ajouter"],
  cancel: ["Cancel", "Annuler"],
  close: ["Close", "Fermer"],
  save: ["Save", "Enregistrer"],
  roll: ["Roll", "Lancer"],
  name: ["Name", "Nom"],
  value: ["Value", "Valeur"],
  none: ["None", "Aucun"],
  loading: ["Loading…", "Chargement…"],
  remove: (what: string) => [`Remove ${what}`, `Retirer ${what}`],
  less: (what: string) => [`${what}: one less`, `${what} : un de moins`],
  more: (what: string) => [`${what}: one more`, `${what} : un de plus`],
  again: ["Try again", "Réessayer"],
  hidden: ["Hidden", "Caché"],
  hiddenDc: ["Hidden DC", "DC cachée"],
  dc: (dc: number) => [`DC ${dc}`, `DC ${dc}`],
});
