import { useState } from "preact/hooks";
import type { Erased } from "@/generated/protocol.ts";
import { request } from "@/http.ts";
import { fold, strings } from "@/i18n.ts";
import { remember } from "@/storage.ts";
import { BackupDownload } from "@/ui/BackupDownload.tsx";
import { Field } from "@/ui/controls.tsx";
import { Dialog } from "@/ui/Dialog.tsx";
import { attempt, toast } from "@/ui/notices.tsx";
import { closeDialog, dialog } from "./backups.ts";
import type { CampaignProps } from "./BackupsDialog.tsx";

const t = strings({
  title: ["Erase a campaign", "Effacer une campagne"],
  all: [
    "Its rolls, sheets and notes leave this server for good, and its links stop working. You may want a copy first.",
    "Ses jets, ses fiches et ses notes quittent ce serveur pour de bon, et ses liens ne fonctionnent plus. Vous pouvez d’abord en garder une copie.",
  ],
  lastTrace: [
    "Its backups are all that this server has left of it. They will be erased for good.",
    "Ses sauvegardes sont tout ce qu’il en reste sur ce serveur. Elles seront effacées pour de bon.",
  ],
  backupsToo: ["Erase its automatic backups too", "Effacer aussi ses sauvegardes automatiques"],
  stay: [
    "Any backups stay, and this page can restore them.",
    "Ses éventuelles sauvegardes restent, et cette page pourra les restaurer.",
  ],
  go: [
    "Only a file that you downloaded could bring it back.",
    "Seul un fichier téléchargé pourra la faire revenir.",
  ],
  name: ["To confirm, type the campaign’s name", "Pour confirmer, tapez le nom de la campagne"],
  keep: ["Keep it", "La garder"],
  erase: ["Erase for good", "Effacer pour de bon"],
  erasing: ["Erasing…", "Effacement…"],
  erased: (name: string) => [`“${name}” is erased.`, `« ${name} » est effacée.`],
  copiesLeft: [
    "After an accident, the server set aside these copies of all its data, which may still hold this campaign. Delete them on the server once your other campaigns are well.",
    "Après un incident, le serveur a mis de côté ces copies de toutes ses données, qui peuvent encore contenir cette campagne. Supprimez-les sur le serveur une fois vos autres campagnes vérifiées.",
  ],
  understood: ["Understood", "Compris"],
});

/** Keyboards differ on accents, apostrophes and emoji. A name with no letter is taken as it is. */
const letters = (name: string) => fold(name).replace(/[^\p{L}\p{N}]/gu, "") || name.trim();

function CopiesLeft({ name, folders }: { name: string; folders: string[] }) {
  return (
    <Dialog title={t.title} onClose={closeDialog} held>
      <div class="stack">
        <h3>{t.erased(name)}</h3>
        <p>{t.copiesLeft}</p>
        {folders.map((folder) => <code key={folder} class="folder">{folder}</code>)}
        <div class="form-actions">
          <button type="button" class="primary" onClick={closeDialog}>{t.understood}</button>
        </div>
      </div>
    </Dialog>
  );
}

export function EraseDialog({ id, name, damaged, lost, hostKey, onChange }: CampaignProps) {
  const [typed, setTyped] = useState("");
  const [backups, setBackups] = useState(Boolean(lost));
  const [busy, setBusy] = useState(false);
  const [downloading, setDownloading] = useState(false); // erasing would cut the file
  const isReady = !busy && !downloading && letters(typed) === letters(name);
  async function erase() {
    const { copies_left } = await request<Erased>(`/api/campaigns/${id}`, hostKey, {
      method: "DELETE",
      query: { backups },
    });
    if (backups) remember(`gm.${id}`, null);
    if (copies_left.length) {
      dialog.value = <CopiesLeft name={name} folders={copies_left} />;
    } else {
      closeDialog();
      toast(t.erased(name));
    }
  }
  async function submit(event: Event) {
    event.preventDefault();
    setBusy(true);
    await attempt(erase());
    setBusy(false);
    await onChange();
  }
  return (
    <Dialog title={t.title} onClose={closeDialog} held>
      <form class="stack" onSubmit={submit}>
        <h3>{name}</h3>
        <p>{lost ? t.lastTrace : t.all}</p>
        {!lost && (
          <>
            <BackupDownload
              link={{ campaign: id, token: hostKey }}
              salvage={damaged}
              onBusy={setDownloading}
            />
            <div>
              <label>
                <input
                  type="checkbox"
                  checked={backups}
                  onChange={(event) => setBackups(event.currentTarget.checked)}
                />
                {t.backupsToo}
              </label>
              <p class={backups ? "caution hint" : "hint"}>{backups ? t.go : t.stay}</p>
            </div>
          </>
        )}
        <Field label={t.name}>
          <input
            type="text"
            autocomplete="off"
            value={typed}
            onInput={(event) => setTyped(event.currentTarget.value)}
          />
        </Field>
        <div class="form-actions">
          <button type="button" onClick={closeDialog}>{t.keep}</button>
          <button type="submit" class="danger" disabled={!isReady}>
            {busy ? t.erasing : t.erase}
          </button>
        </div>
      </form>
    </Dialog>
  );
}
