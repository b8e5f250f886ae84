import type * as P from "@/generated/protocol.ts";
import { strings } from "@/i18n.ts";
import { Button } from "../forms.tsx";
import { now, send } from "../table.ts";
import { words } from "../words.ts";

const t = strings({
  outside: [
    "No session is open: these rolls will be in no recap.",
    "Aucune séance ouverte : ces jets n’auront pas de résumé.",
  ],
});

/** For the play that starts no session by itself: a player's roll, or a secret one. */
export function NoSession({ entries }: { entries: P.Entry[] }) {
  const { session, archived } = now().campaign;
  const last = entries.findLast(({ type }) => type === "roll.made" || type === "session.ended");
  if (session || archived || last?.type !== "roll.made") return null;
  return (
    <div class="no-session" role="note">
      <p>{t.outside}</p>
      <Button class="primary" onClick={() => send({ type: "session.start" })}>
        {words.startSession}
      </Button>
    </div>
  );
}
