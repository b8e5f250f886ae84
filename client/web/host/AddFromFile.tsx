import { useRef } from "preact/hooks";
import { LIMITS } from "@/generated/rules.ts";
import { strings } from "@/i18n.ts";
import { Section } from "@/ui/controls.tsx";
import { Icon } from "@/ui/Icon.tsx";
import { toast } from "@/ui/notices.tsx";
import { dialog, type Hosting, sizeOf } from "./backups.ts";
import { RestoreDialog } from "./RestoreDialog.tsx";
import { campaignsIn, upload } from "./upload.ts";

const t = strings({
  title: ["A campaign from a file", "Une campagne depuis un fichier"],
  pitch: (limit: string) => [
    `Bring a campaign from another computer, or bring home an evening played there. Files of up to ${limit}.`,
    `Apportez une campagne d’un autre ordinateur, ou rapportez-en une soirée. Taille maximale : ${limit}.`,
  ],
  choose: ["Choose a backup file", "Choisir une sauvegarde"],
  tooLarge: (size: string, limit: string) => [
    `This file is ${size}, which is over the limit of ${limit}.`,
    `Ce fichier fait ${size}, ce qui dépasse la limite de ${limit}.`,
  ],
  unreadable: ["This file cannot be read.", "Ce fichier est illisible."],
});

export function AddFromFile({ hostKey, onChange }: Hosting) {
  const input = useRef<HTMLInputElement>(null);
  const limit = sizeOf(LIMITS.BACKUP_BYTES);
  async function take() {
    const [file] = input.current!.files!;
    input.current!.value = ""; // so that the same file can be chosen again
    if (!file) return;
    if (file.size > LIMITS.BACKUP_BYTES) {
      return toast(t.tooLarge(sizeOf(file.size), limit), "error");
    }
    const campaigns = await campaignsIn(file).catch(() => undefined);
    if (campaigns === undefined) return toast(t.unreadable, "error");
    dialog.value = (
      <RestoreDialog
        source={`${file.name} · ${sizeOf(file.size)}`}
        campaigns={campaigns}
        send={(sending) => upload(hostKey, file, sending)}
        onChange={onChange}
      />
    );
  }
  return (
    <Section title={t.title}>
      <p class="hint">{t.pitch(limit)}</p>
      <input ref={input} type="file" hidden onChange={take} />
      <button type="button" onClick={() => input.current!.click()}>
        <Icon name="upload" />
        {t.choose}
      </button>
    </Section>
  );
}
