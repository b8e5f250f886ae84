/** A restore, from a file or from the server's backups: its progress, then what came of it. */
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Divergence, Restored, RestoredCampaign } from "@/generated/protocol.ts";
import { explain, refusedAs } from "@/http.ts";
import { strings } from "@/i18n.ts";
import { Dialog } from "@/ui/Dialog.tsx";
import { Icon } from "@/ui/Icon.tsx";
import { useLoading } from "@/ui/loading.tsx";
import { Progress } from "@/ui/Progress.tsx";
import { common } from "@/words.ts";
import { backupWords, closeDialog } from "./backups.ts";
import type { Sending } from "./upload.ts";

const t = strings({
  title: ["Restore a backup", "Restaurer une sauvegarde"],
  sending: ["Sending the file…", "Envoi du fichier…"],
  working: ["Checking and restoring…", "Vérification et restauration…"],
  added: [
    "Added. It is now among your campaigns, and its seats are as they were.",
    "Ajoutée. Elle figure parmi vos campagnes, avec les mêmes places.",
  ],
  updated: [
    "Brought up to date with what was played since. Nothing was lost.",
    "Mise à jour avec ce qui a été joué depuis. Rien n’a été perdu.",
  ],
  unchanged: [
    "Unchanged. This backup is older than what is here, or the same.",
    "Inchangée. Cette sauvegarde est plus ancienne que ce qui est ici, ou identique.",
  ],
  replaced: ["Replaced by this backup.", "Remplacée par cette sauvegarde."],
  kept: [
    "What was here is kept under Backups, marked “Before a replacement”.",
    "Ce qui était ici reste dans ses Sauvegardes, sous la mention « Avant un remplacement ».",
  ],
  diverged: [
    "It was played both here and in this backup, and the two cannot be merged. Nothing has changed.",
    "Elle a été jouée à la fois ici et dans cette sauvegarde, et les deux ne peuvent pas être fusionnées. Rien n’a changé.",
  ],
  parted: ["The same until", "Identiques jusqu’au"],
  here: ["Since then, here", "Depuis, ici"],
  there: ["Since then, in the backup", "Depuis, dans la sauvegarde"],
  damaged: [
    "The campaign is damaged here. This backup is sound, and can take its place.",
    "La campagne est abîmée ici. Cette sauvegarde est saine, et peut prendre sa place.",
  ],
  warning: [
    "Replacing takes out of the campaign whatever this backup lacks. What is here is saved first, as far as it is intact, so you can come back to it.",
    "Remplacer retire de la campagne tout ce que cette sauvegarde ne contient pas. Ce qui est ici est d’abord sauvegardé, pour sa partie intacte : vous pourrez y revenir.",
  ],
  several: (count: number) => [
    `This file holds ${count} campaigns. Replacing applies to every one of them.`,
    `Ce fichier contient ${count} campagnes. Le remplacement vaut pour chacune d’elles.`,
  ],
  goBack: ["Go back to it anyway…", "Y revenir quand même…"],
  replace: ["Replace with the backup", "Remplacer"],
  leave: ["Keep what is here", "Ne rien changer"],
  done: ["Done", "Terminé"],
});

function Outcome({ campaign: { name, outcome, saved_as } }: { campaign: RestoredCampaign }) {
  return (
    <li>
      <h3>{name}</h3>
      <p>
        {outcome !== "unchanged" && <Icon name="check" />} {t[outcome]} {saved_as && t.kept}
      </p>
    </li>
  );
}

function Parting({ name, at, here, there }: Divergence) {
  const facts = [
    [t.parted, at ? backupWords.when(at) : "–"],
    [t.here, backupWords.entries(here)],
    [t.there, backupWords.entries(there)],
  ];
  return (
    <>
      <h3>{name}</h3>
      <p role="alert">{t.diverged}</p>
      <div>
        {facts.map(([label, value]) => (
          <p key={label} class="stat">
            <span>{label}</span> <b>{value}</b>
          </p>
        ))}
      </div>
    </>
  );
}

function Actions({ leave, children }: { leave: string; children?: ComponentChildren }) {
  return (
    <div class="form-actions">
      {children}
      <button type="button" class="primary" onClick={closeDialog}>{leave}</button>
    </div>
  );
}

interface Props {
  /** Which backup this is. */
  source: string;
  campaigns?: number;
  send(sending: Sending): Promise<Restored>;
  onChange(): Promise<unknown>;
}

function Attempt(props: Props & { replace: boolean; onReplace(): void }) {
  const { campaigns = 1, send, onChange, replace, onReplace } = props;
  const [goingBack, setGoingBack] = useState(false);
  const [share, onProgress] = useState(1);
  const { value, error, busy, retry } = useLoading(
    (signal) => send({ replace, signal, onProgress }).finally(onChange),
    [],
  );
  const choice = (
    <>
      <p class="caution">
        <Icon name="warning" />
        {t.warning} {campaigns > 1 && <b>{t.several(campaigns)}</b>}
      </p>
      <Actions leave={t.leave}>
        <button type="button" class="danger" onClick={onReplace}>{t.replace}</button>
      </Actions>
    </>
  );

  if (busy) {
    return share < 1
      ? <Progress label={t.sending} share={share} />
      : <Progress label={t.working} />;
  }
  if (!replace && refusedAs(error, "conflict") && error.problem.campaign) {
    const { divergence } = error.problem;
    return (
      <>
        {divergence ? <Parting {...divergence} /> : <p role="alert">{t.damaged}</p>}
        {choice}
      </>
    );
  }
  if (!value) {
    return (
      <>
        <p class="caution" role="alert">{explain(error)}</p>
        <Actions leave={common.cancel}>
          {!refusedAs(error, "invalid") && (
            <button type="button" onClick={retry}>{common.again}</button>
          )}
        </Actions>
      </>
    );
  }
  const isOlder = value.campaigns.some(({ outcome }) => outcome === "unchanged");
  return (
    <>
      <div role="status">
        <ul class="stack outcomes">
          {value.campaigns.map((campaign) => <Outcome key={campaign.id} campaign={campaign} />)}
        </ul>
      </div>
      {isOlder && goingBack ? choice : (
        <Actions leave={t.done}>
          {isOlder && <button type="button" onClick={() => setGoingBack(true)}>{t.goBack}</button>}
        </Actions>
      )}
    </>
  );
}

/** It first tries without replacing, which can lose nothing. */
export function RestoreDialog(props: Props) {
  const [replace, setReplace] = useState(false);
  return (
    <Dialog title={t.title} onClose={closeDialog} held>
      <div class="stack">
        <p class="hint">{props.source}</p>
        <Attempt key={replace} {...props} replace={replace} onReplace={() => setReplace(true)} />
      </div>
    </Dialog>
  );
}
