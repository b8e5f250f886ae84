import { dateOf, strings, timeOf } from "../i18n.ts";
import { classes } from "../ui/classes.ts";
import { Icon } from "../ui/Icon.tsx";
import type { HeadWatch } from "./heads.ts";
import type { StrayWatch } from "./strays.ts";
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
  seal: (day: string, time: string) => [
    `A DC shown on ${day} at ${time} is not the one sealed with its request, or not the one that judged the roll: ask the host.`,
    `Une DC montrée le ${day} à ${time} n’est pas celle scellée avec sa demande, ou pas celle qui a jugé le jet : interrogez l’hôte.`,
  ],
  forgot: [
    "This device is new here, or was wiped: it cannot tell whether the past has changed. One that remembers can.",
    "Cet appareil est nouveau ici, ou a été vidé : il ne peut pas dire si le passé a changé. Un autre, qui s’en souvient, le peut.",
  ],
  stray: (count: number, time: string) =>
    count === 1
      ? [
        `Your seat made a roll at ${time} that this device did not send. If it was not you, ask the host.`,
        `Votre place a fait à ${time} un jet que cet appareil n’a pas envoyé. Pas vous ? Interrogez l’hôte.`,
      ]
      : [
        `Your seat made ${count} rolls that this device did not send, the last at ${time}. If it was not you, ask the host.`,
        `Votre place a fait ${count} jets que cet appareil n’a pas envoyés, le dernier à ${time}. Pas vous ? Interrogez l’hôte.`,
      ],
  spent: (time: string) => [
    `At ${time}, a roll that this device did not send used up the dice that it had asked for. If that was not you, ask the host.`,
    `À ${time}, un jet que cet appareil n’a pas envoyé a consommé les dés qu’il avait demandés. Si ce n’était pas vous, interrogez l’hôte.`,
  ],
  mine: ["That was my other device", "C’était mon autre appareil"],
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

function Strays({ strays }: { strays: StrayWatch }) {
  const rolls = strays.unanswered.value;
  if (rolls.length === 0) return null;
  const spender = rolls.findLast(([, { spent }]) => spent);
  const time = timeOf((spender ?? rolls.at(-1)!)[1].at);
  return (
    <p class={classes("banner", !spender && "remark")}>
      {spender && <Icon name="warning" />}
      <span>{spender ? t.spent(time) : t.stray(rolls.length, time)}</span>
      <button type="button" onClick={() => rolls.forEach(([roll]) => strays.own(roll))}>
        {t.mine}
      </button>
    </p>
  );
}

/** A banner for each thing that this device noticed, until it is dismissed. */
export function Warnings(
  { witness, heads, strays }: { witness: Witness; heads: HeadWatch; strays?: StrayWatch },
) {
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
      {strays && <Strays strays={strays} />}
      {heads.forgot.value && (
        <p class="banner remark">
          <span>{t.forgot}</span>
          <button type="button" onClick={() => heads.forgot.value = false}>{t.understood}</button>
        </p>
      )}
    </>
  );
}
