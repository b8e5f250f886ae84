import { dateOf, strings, timeOf } from "../i18n.ts";
import { Icon } from "../ui/Icon.tsx";
import type { HeadWatch } from "./heads.ts";
import type { WarningKind, Witness } from "./witness.ts";

const t = strings({
  changed: (day: string, time: string) => [
    `The past has changed. What this device saw on ${day} at ${time} is no longer in the record as it was. A restored backup does this, and so does tampering: ask the host.`,
    `Le passé a changé. Ce que cet appareil a vu le ${day} à ${time} ne figure plus tel quel dans le registre. Une sauvegarde restaurée a cet effet, une falsification aussi : interrogez l’hôte.`,
  ],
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

function Warning(
  { kind, at, onRead }: { kind: WarningKind | "changed"; at: string; onRead(): void },
) {
  return (
    <p class="banner">
      <Icon name="warning" />
      <span>{t[kind](dateOf(at), timeOf(at))}</span>
      <button type="button" onClick={onRead}>{t.understood}</button>
    </p>
  );
}

/** A banner for each thing that this device noticed, until it is dismissed. */
export function Warnings({ witness, heads }: { witness: Witness; heads: HeadWatch }) {
  const lost = heads.lost.value;
  const warnings = Object.entries(witness.warnings.value) as [WarningKind, string][];
  return (
    <>
      {lost && <Warning kind="changed" at={lost.at} onRead={() => heads.dismiss()} />}
      {warnings.map(([kind, at]) => (
        <Warning
          key={kind}
          kind={kind}
          at={at}
          onRead={() => witness.dismiss(kind)}
        />
      ))}
    </>
  );
}
