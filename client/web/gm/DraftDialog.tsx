import type { ComponentChildren } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { strings } from "@/i18n.ts";
import { Dialog } from "@/ui/Dialog.tsx";

const t = strings({
  title: ["Discard what you typed?", "Abandonner votre saisie ?"],
  discard: ["Discard", "Abandonner"],
  keep: ["Keep editing", "Continuer la saisie"],
});

interface Props {
  title: string;
  onClose(): void;
  children: ComponentChildren;
}

/** A long form's dialog. Once something is typed, Escape and the cross ask before closing it. */
export function DraftDialog({ title, onClose, children }: Props) {
  const [typed, setTyped] = useState(false);
  const [asking, setAsking] = useState(false);
  const keep = () => setAsking(false);
  useLayoutEffect(() => {
    if (!typed) return;
    // Left to the browser, a repeated Escape closes a dialog whatever the page says.
    function onKey(event: KeyboardEvent) {
      if (event.key !== "Escape") return;
      event.preventDefault();
      setAsking((asking) => !asking);
    }
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, [typed]);
  return (
    <>
      <Dialog title={title} onClose={typed ? () => setAsking(true) : onClose} wide>
        <div onInput={() => setTyped(true)}>{children}</div>
      </Dialog>
      {asking && (
        <Dialog title={t.title} onClose={keep}>
          <footer class="form-actions">
            <button type="button" class="danger" onClick={onClose}>{t.discard}</button>
            <button type="button" class="primary" autofocus onClick={keep}>{t.keep}</button>
          </footer>
        </Dialog>
      )}
    </>
  );
}
