/** On a card, after older data was put back: the backup that holds what the campaign lost. */
import { useState } from "preact/hooks";
import type { BackupAhead } from "@/generated/protocol.ts";
import { strings } from "@/i18n.ts";
import { recall, remember } from "@/storage.ts";
import { Icon } from "@/ui/Icon.tsx";
import { backupWords } from "./backups.ts";
import { type CampaignProps, restoreBackup } from "./BackupsDialog.tsx";

const t = strings({
  wentBack: ["This campaign went back in time.", "Cette campagne est revenue en arrière."],
  holds: (when: string, count: number) => [
    `The backup of ${when} has ${count} more ${count === 1 ? "entry" : "entries"}.`,
    `La sauvegarde du ${when} contient ${count} ${count === 1 ? "entrée" : "entrées"} de plus.`,
  ],
  bring: (count: number) =>
    count === 1 ? ["Bring it back", "La récupérer"] : ["Bring them back", "Les récupérer"],
  meant: ["I meant to", "C’était voulu"],
});

export function WentBack({ ahead, ...campaign }: CampaignProps & { ahead: BackupAhead }) {
  const { backup, entries } = ahead;
  const key = `went-back.${campaign.id}`;
  const [dismissed, setDismissed] = useState(recall<string>(key));
  if (dismissed === backup.name) return null;
  function dismiss() {
    remember(key, backup.name);
    setDismissed(backup.name);
  }
  return (
    <div class="went-back stack" role="alert">
      <p>
        <Icon name="warning" /> <b>{t.wentBack}</b> {t.holds(backupWords.when(backup.at), entries)}
      </p>
      <div class="cluster">
        <button type="button" class="primary" onClick={() => restoreBackup(campaign, backup)}>
          <Icon name="undo" />
          {t.bring(entries)}
        </button>
        <button type="button" class="quiet" onClick={dismiss}>{t.meant}</button>
      </div>
    </div>
  );
}
