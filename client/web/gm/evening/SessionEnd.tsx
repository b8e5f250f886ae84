import { useState } from "preact/hooks";
import type * as P from "@/generated/protocol.ts";
import { LIMITS } from "@/generated/rules.ts";
import { api } from "@/http.ts";
import { strings } from "@/i18n.ts";
import { isPublic } from "@/rolls/visibility.ts";
import { Section } from "@/ui/controls.tsx";
import { Loaded, useLoading } from "@/ui/loading.tsx";
import { VeiledTag } from "@/ui/tags.tsx";
import { Check, FormDialog, TextField, toggled } from "../forms.tsx";
import { now, send, stillHidden, table } from "../table.ts";
import { words } from "../words.ts";
import { useLooseEnds } from "./looseEnds.tsx";
import { RollLine } from "./RollLine.tsx";

const t = strings({
  title: ["End the session", "Clore la séance"],
  name: ["A title for tonight", "Un titre pour ce soir"],
  secrets: ["Secrets that you may reveal", "Les secrets que vous pouvez révéler"],
  stay: [
    "Whatever you leave unticked stays secret. Your notes are never shown.",
    "Ce que vous ne cochez pas reste secret. Vos notes ne sont jamais montrées.",
  ],
  none: ["No roll was hidden tonight.", "Aucun jet n’a été caché ce soir."],
  end: (count: number) =>
    count
      ? [`Reveal ${count} and end`, `En révéler ${count} et clore`]
      : ["End the session", "Clore la séance"],
});

/** Oldest first, so that a roll is revealed before one that cites it. */
async function secretsOf(session: string): Promise<P.OpenRoll[]> {
  const pages = await Promise.all(
    ["private", "blind", "secret"].map((visibility) =>
      api<P.RollsPage>(table.link, "rolls", {
        query: { session, visibility, before: "end", limit: LIMITS.PAGE_MAX },
      })
    ),
  );
  return (pages.flatMap(({ rolls }) => rolls) as P.OpenRoll[])
    .filter((roll) => !isPublic(roll) && !roll.voided)
    .sort((a, b) => a.at.localeCompare(b.at));
}

export function SessionEnd() {
  const { session, session_name } = now().campaign;
  const [name, setName] = useState(session_name ?? "");
  const [ticked, setTicked] = useState<string[]>([]);
  const looseEnds = useLooseEnds();
  const secrets = useLoading(() => secretsOf(session!), []);
  const [revealed, setRevealed] = useState<string[]>([]);
  const offered = secrets.value?.filter(({ id }) => !revealed.includes(id)) ?? [];
  const chosen = offered.filter(({ id }) => ticked.includes(id));

  // A refused reveal leaves the session open, and the dialog with what is left.
  async function end() {
    for (const { id } of chosen) {
      if (!await send({ type: "roll.reveal", roll: id })) return;
      setRevealed((others) => [...others, id]);
    }
    return await looseEnds.settle() &&
      send({ type: "session.end", name: name.trim() || undefined });
  }

  return (
    <FormDialog title={t.title} submit={t.end(chosen.length)} onSubmit={end} wide>
      <TextField label={t.name} value={name} onChange={setName} />
      {looseEnds.offer}
      <Section title={t.secrets}>
        <Loaded of={secrets}>
          {({ length }) => <p class="hint">{length ? t.stay : t.none}</p>}
        </Loaded>
        <ul class="rows tight">
          {offered.map((roll) => {
            const hidden = stillHidden(roll);
            return (
              <li key={roll.id}>
                <Check
                  value={ticked.includes(roll.id)}
                  disabled={!!hidden}
                  onChange={(on) => setTicked(toggled(ticked, roll.id, on))}
                >
                  <RollLine roll={roll} />
                </Check>
                {hidden && <VeiledTag icon="secret">{words.revealFirst(hidden)}</VeiledTag>}
              </li>
            );
          })}
        </ul>
      </Section>
    </FormDialog>
  );
}
