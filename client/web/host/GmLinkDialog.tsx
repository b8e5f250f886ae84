/** Going in where this browser has no GM link: with the GM's own, or else with a new one. */
import { useState } from "preact/hooks";
import type { CampaignSummary } from "@/generated/protocol.ts";
import { explain } from "@/http.ts";
import { strings } from "@/i18n.ts";
import { type Link, linkIn } from "@/link.ts";
import { Field, Section } from "@/ui/controls.tsx";
import { Dialog } from "@/ui/Dialog.tsx";
import { keepIfGm, newLink } from "./access.ts";
import { closeDialog } from "./backups.ts";

const t = strings({
  title: ["Your GM link", "Votre lien de MJ"],
  same: [
    "The link that you use elsewhere works here too, whatever its address. Paste it, and it goes on working everywhere.",
    "Le lien que vous utilisez ailleurs fonctionne aussi ici, quelle que soit son adresse. Collez-le : il restera valable partout.",
  ],
  paste: ["Paste your GM link", "Collez votre lien de MJ"],
  use: ["Use it", "L’utiliser"],
  wrong: [
    "This is not a working GM link for this campaign.",
    "Ce n’est pas un lien de MJ valable pour cette campagne.",
  ],
  lost: ["If you do not have it", "Si vous ne l’avez pas"],
  cutsOff: [
    "A new link cuts off the old one: here at once, and at home once this campaign is brought back there. Keep the new one.",
    "Un nouveau lien désactive l’ancien : ici tout de suite, et chez vous une fois la campagne rapportée. Conservez le nouveau.",
  ],
  make: ["Make a new link", "Créer un nouveau lien"],
});

interface Props {
  campaign: CampaignSummary;
  hostKey: string;
  onLink(link: Link): unknown;
}

export function GmLinkDialog({ campaign, hostKey, onLink }: Props) {
  const { id, name, game_masters: masters } = campaign;
  const [text, setText] = useState("");
  const [problem, setProblem] = useState("");
  const [busy, setBusy] = useState(false);

  async function enter(getting: Promise<Link | undefined>) {
    setBusy(true);
    try {
      const link = await getting;
      if (!link) return setProblem(t.wrong);
      await onLink(link);
      closeDialog();
    } catch (error) {
      setProblem(explain(error));
    } finally {
      setBusy(false);
    }
  }
  function submit(event: Event) {
    event.preventDefault();
    enter(keepIfGm(id, linkIn(text)));
  }

  return (
    <Dialog title={t.title} onClose={closeDialog}>
      <div class="stack">
        <h3>{name}</h3>
        <p>{t.same}</p>
        <form class="one-line" onSubmit={submit}>
          <Field label={t.paste}>
            <input
              type="text"
              required
              autocomplete="off"
              spellcheck={false}
              value={text}
              onInput={(event) => setText(event.currentTarget.value)}
            />
          </Field>
          <button type="submit" class="primary" disabled={busy}>{t.use}</button>
        </form>
        {problem && <p class="caution" role="alert">{problem}</p>}
        <Section title={t.lost}>
          <p class="hint">{t.cutsOff}</p>
          <div class="cluster">
            {masters.map(({ seat, name }) => (
              <button
                key={seat}
                type="button"
                disabled={busy}
                onClick={() => enter(newLink(hostKey, id, seat))}
              >
                {t.make}
                {masters.length > 1 && ` (${name})`}
              </button>
            ))}
          </div>
        </Section>
      </div>
    </Dialog>
  );
}
