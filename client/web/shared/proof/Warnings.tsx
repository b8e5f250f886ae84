import { dateOf, strings, timeOf } from "../i18n.ts";
import { Icon } from "../ui/Icon.tsx";
import type { WarningKind, Witness } from "./witness.ts";

const t = strings({
  link: (day: string, time: string) => [
    `An entry that this device was shown on ${day} at ${time} is not the one that the public record holds: ask the host.`,
    `Une entrée montrée à cet appareil le ${day} à ${time} n’est pas celle que contient le registre public : interrogez l’hôte.`,
  ],
  renewal: (day: string, time: string) => [
    `On ${day} at ${time}, your dice key was replaced after you asked for a roll that was never made. Restoring a backup does this, and so does a host who wants another result: ask the host.`,
    `Le ${day} à ${time}, votre clé de dés a été remplacée après une demande de jet restée sans suite. Restaurer une sauvegarde a cet effet, vouloir un autre résultat aussi : interrogez l’hôte.`,
  ],
  understood: ["Understood", "Compris"],
});

/** A banner for each thing that the witness noticed, until it is dismissed. */
export function Warnings({ witness }: { witness: Witness }) {
  const warnings = Object.entries(witness.warnings.value) as [WarningKind, string][];
  return (
    <>
      {warnings.map(([kind, at]) => (
        <p key={kind} class="banner">
          <Icon name="warning" />
          <span>{t[kind](dateOf(at), timeOf(at))}</span>
          <button type="button" onClick={() => witness.dismiss(kind)}>{t.understood}</button>
        </p>
      ))}
    </>
  );
}
