/** The table's feed, the secret one, and the command line under both. */
import { type ComponentChildren, createRef } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { TypedRoll } from "@/compose/TypedRoll.tsx";
import type * as P from "@/generated/protocol.ts";
import { strings } from "@/i18n.ts";
import { Feed, LiveFeed } from "@/rolls/Feed.tsx";
import { RequestCard } from "@/table/RequestCard.tsx";
import { blanked } from "@/ui/blank.ts";
import { IconButton, Section } from "@/ui/controls.tsx";
import { common, purposeName } from "@/words.ts";
import { isSecret } from "../blanking.ts";
import { NoSession } from "../evening/NoSession.tsx";
import { Button, QuickRoll } from "../forms.tsx";
import { labelOf, roll, send, table } from "../table.ts";
import { open, pane, selected } from "../view.ts";
import { words } from "../words.ts";
import { Ambush } from "./Ambush.tsx";
import { rollActions } from "./actions.tsx";

const t = strings({
  table: ["The table", "La table"],
  secret: ["Behind the screen", "Derrière l’écran"],
  rollFor: (name: string) => [`Roll for ${name}`, `Lancer pour ${name}`],
  cancel: ["Cancel the request", "Annuler la demande"],
  line: ["Command line", "Ligne de commande"],
});

const commandLine = createRef<HTMLInputElement>();

export function focusCommandLine() {
  pane.value = "table";
  // On a narrow screen the line is only there once its pane is.
  commandLine.current?.focus();
  requestAnimationFrame(() => commandLine.current?.focus());
}

export const rollDanger = () =>
  roll({ type: "roll.test", purpose: "danger", visibility: "secret" });

// The turn order already says whose turn it is.
const isNews = (entry: P.Entry) => entry.type !== "fight.advanced";

const paneOf = (entry: P.Entry) => isSecret(entry) && !("asked" in entry) ? "secret" : "table";

/** What the GM has just rolled or asked for is brought into sight, even on a phone. */
function Scroll({ name, children }: { name: "table" | "secret"; children: ComponentChildren }) {
  const box = useRef<HTMLDivElement>(null);
  useEffect(() =>
    table.onEntry((entry) => {
      const made = entry.type === "roll.made" || entry.type === "request.opened";
      if (!made || entry.seat !== table.seat.value?.id || paneOf(entry) !== name) return;
      pane.value = name;
      box.current?.scrollTo(0, 0);
    }), []);
  return (
    <div ref={box} class="scroll" role="group" aria-label={t[name]} tabIndex={0}>{children}</div>
  );
}

interface Shown {
  state: P.StateView;
  entries: P.Entry[];
}

function Request({ request, state, entries }: Shown & { request: P.RequestView }) {
  const rollFor = (character: string) => (
    <QuickRoll
      visibility={request.visibility}
      onClick={() => roll({ type: "roll.test", request: request.id, character })}
    >
      <span aria-hidden="true">{common.roll}</span>
      <span class="visually-hidden">{t.rollFor(labelOf(character))}</span>
    </QuickRoll>
  );
  return (
    <RequestCard
      request={request}
      state={state}
      entries={entries}
      fresh={table.fresh.value}
      action={rollFor}
    >
      <IconButton
        icon="cross"
        label={t.cancel}
        onClick={() => send({ type: "request.cancel", request: request.id })}
      />
    </RequestCard>
  );
}

export function TablePane({ state, entries }: Shown) {
  return (
    <Section class="pane table-pane" title={t.table}>
      <NoSession entries={entries} />
      <Scroll name="table">
        {Object.values(state.requests).map((request) => (
          <Request key={request.id} request={request} state={state} entries={entries} />
        ))}
        {blanked.value
          ? <Feed entries={entries} state={state} fresh={table.fresh.value} filter={isNews} />
          : (
            <LiveFeed
              table={table}
              filter={(entry) => isNews(entry) && !isSecret(entry)}
              actions={rollActions}
            />
          )}
      </Scroll>
    </Section>
  );
}

export function SecretPane() {
  return (
    <Section class="pane secret-pane" title={t.secret}>
      <div class="presets">
        <QuickRoll visibility="secret" onClick={rollDanger}>{purposeName.danger}</QuickRoll>
        <Button onClick={() => open(<Ambush />)}>{words.ambush}…</Button>
      </div>
      <Scroll name="secret">
        <LiveFeed
          table={table}
          filter={(entry) => isNews(entry) && isSecret(entry)}
          actions={rollActions}
        />
      </Scroll>
    </Section>
  );
}

/** It rolls for whoever is on the desk. */
export function CommandLine() {
  const character = selected();
  return (
    <section class="command-line" aria-label={t.line} hidden={blanked.value}>
      <p class="prompt">{labelOf(character?.id) || words.nobody}</p>
      <TypedRoll
        table={table}
        character={character?.id}
        inputRef={commandLine}
      />
    </section>
  );
}
