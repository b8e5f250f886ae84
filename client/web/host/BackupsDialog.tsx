import type { BackupFile, CampaignBackups, Restored } from "@/generated/protocol.ts";
import { api } from "@/http.ts";
import { strings } from "@/i18n.ts";
import { BackupDownload } from "@/ui/BackupDownload.tsx";
import { Section } from "@/ui/controls.tsx";
import { Dialog } from "@/ui/Dialog.tsx";
import { Loaded, useLoading } from "@/ui/loading.tsx";
import { backupWords, closeDialog, dialog, type Hosting, sizeOf, statusOf } from "./backups.ts";
import { RestoreDialog } from "./RestoreDialog.tsx";

const t = strings({
  kept: ["Kept on this server", "Conservées sur ce serveur"],
  none: [
    "None here. If you have a backup file, choose it on the host’s page.",
    "Aucune ici. Si vous avez un fichier de sauvegarde, choisissez-le sur la page de l’hôte.",
  ],
  asks: [
    "You are asked before anything is replaced.",
    "Rien n’est remplacé sans votre accord.",
  ],
  restore: ["Restore", "Restaurer"],
  latest: ["Latest", "La plus récente"],
  ahead: ["Before it went back", "Avant le retour en arrière"],
  replaced: ["Before a replacement", "Avant un remplacement"],
  damaged: ["Damaged file", "Fichier abîmé"],
});

export interface CampaignProps extends Hosting {
  id: string;
  name: string;
  damaged?: boolean;
  /** Only its backups are left. */
  lost?: boolean;
}

export function restoreBackup({ id, hostKey, onChange }: CampaignProps, file: BackupFile) {
  const link = { campaign: id, token: hostKey };
  const route = `backups/${encodeURIComponent(file.name)}/restore`;
  dialog.value = (
    <RestoreDialog
      source={`${backupWords.when(file.at)} · ${backupWords.entries(file.events)}`}
      send={({ choice: { replace, mend } }) =>
        api<Restored>(link, route, { method: "POST", query: { replace, mend } })}
      onChange={onChange}
    />
  );
}

export function BackupsDialog(props: CampaignProps) {
  const { id, name, damaged, lost, hostKey } = props;
  const link = { campaign: id, token: hostKey };
  const listing = useLoading(
    (signal) => api<CampaignBackups>(link, "backups", { signal }),
    [statusOf(id)?.latest?.name],
  );

  const ahead = statusOf(id)?.ahead;
  const row = (file: BackupFile, isLatest: boolean) => (
    <li key={file.name} class="backup">
      <div>
        <p id={file.name}>{backupWords.when(file.at)}</p>
        <p class="hint cluster">
          {backupWords.entries(file.events)} · {sizeOf(file.bytes)}
          {isLatest && !ahead && <span class="tag good">{t.latest}</span>}
          {file.name === ahead?.backup.name && <span class="tag gold">{t.ahead}</span>}
          {file.kind === "replaced" && <span class="tag gold">{t.replaced}</span>}
          {file.damaged && <span class="tag bad">{t.damaged}</span>}
        </p>
      </div>
      <button
        type="button"
        class={isLatest && (damaged || lost) ? "primary" : undefined}
        aria-describedby={file.name}
        disabled={file.damaged}
        onClick={() => restoreBackup(props, file)}
      >
        {t.restore}
      </button>
    </li>
  );

  const download = !lost && <BackupDownload link={link} salvage={damaged} />;
  return (
    <Dialog title={backupWords.backups} onClose={closeDialog}>
      <div class="stack">
        <h3>{name}</h3>
        {!damaged && download}
        <Section title={t.kept}>
          <Loaded of={listing}>
            {({ backups, latest }: CampaignBackups) => (
              <div>
                {!lost && <p class="hint">{backups.length ? t.asks : t.none}</p>}
                <ul>{backups.map((file) => row(file, file.name === latest?.name))}</ul>
              </div>
            )}
          </Loaded>
        </Section>
        {damaged && download}
      </div>
    </Dialog>
  );
}
