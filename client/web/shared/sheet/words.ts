import { strings } from "../i18n.ts";

export const sheetWords = strings({
  talents: ["Talents", "Talents"],
  conditions: ["Conditions", "États"],
  weapons: ["Weapons", "Armes"],
  counters: ["Counters", "Compteurs"],
  derived: ["Derived values", "Valeurs dérivées"],
  overrideHint: [
    "They follow the skills. Type over one to override it; clear it to get the formula back.",
    "Elles suivent les compétences. Saisissez une valeur pour l’imposer ; effacez-la pour revenir à la formule.",
  ],
  inhuman: (names: string, limit: number) => [
    `Outside the human range, −${limit} to +${limit}: ${names}.`,
    `Hors de l’échelle humaine, de −${limit} à +${limit} : ${names}.`,
  ],
  addTo: (list: string) => [`Add to ${list}`, `Ajouter aux ${list}`],
  setAside: [
    "The sheet is not saved. Open it again to carry on where you stopped.",
    "La fiche n’est pas enregistrée. Rouvrez-la pour reprendre où vous en étiez.",
  ],
  resumed: [
    "Your unsaved changes are back. Cancel discards them.",
    "Vos modifications non enregistrées sont reprises. Annuler les abandonne.",
  ],
  always: ["Always on", "Toujours actif"],
  everyTest: ["Every test", "Tous les tests"],
  onlyFor: ["Applies to", "S’applique à"],
  another: ["And also…", "Et aussi…"],
  skill: ["Skill", "Compétence"],
  damage: ["Damage", "Dégâts"],
  track: ["Wear track", "Jauge d’usure"],
});
