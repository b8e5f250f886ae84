import type * as P from "@/generated/protocol.ts";
import { api } from "@/http.ts";
import { strings } from "@/i18n.ts";
import { IconButton } from "@/ui/controls.tsx";
import { attempt } from "@/ui/notices.tsx";
import { Button } from "../forms.tsx";
import { isPlayed, labelOf, now, table } from "../table.ts";

const t = strings({
  door: ["At the door", "À la porte"],
  plays: (name: string) => [`wants to play ${name}`, `veut jouer ${name}`],
  joins: ["wants to join", "veut vous rejoindre"],
  approve: ["Let in", "Faire entrer"],
  decline: (name: string) => [`Turn ${name} away`, `Refuser ${name}`],
});

function JoinRequest({ join: { id, name, character } }: { join: P.WaitingJoin }) {
  const wanted = now().characters[character ?? ""];
  const answer = (route: string, method: "POST" | "DELETE") =>
    attempt(api(table.link, route, { method }));
  return (
    <li>
      <p>
        <b>{name}</b> {wanted && !isPlayed(wanted) ? t.plays(labelOf(wanted.id)) : t.joins}
      </p>
      <Button class="primary" onClick={() => answer(`joins/${id}/approval`, "POST")}>
        {t.approve}
      </Button>
      <IconButton
        icon="cross"
        label={t.decline(name)}
        onClick={() => answer(`joins/${id}`, "DELETE")}
      />
    </li>
  );
}

export function WaitingJoins() {
  return (
    <ul class="join-requests" aria-label={t.door} aria-live="polite">
      {table.lobby.value.joins.map((join) => <JoinRequest key={join.id} join={join} />)}
    </ul>
  );
}
