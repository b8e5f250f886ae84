import { useEffect, useState } from "preact/hooks";
import type { Doorway, JoinStatus, JoinTicket } from "@/generated/protocol.ts";
import { LIMITS } from "@/generated/rules.ts";
import { api, explain, refusedAs } from "@/http.ts";
import { lastLink, type Link, linkInAddress, pageAddress } from "@/link.ts";
import { recall, remember } from "@/storage.ts";
import { Choice, Field } from "@/ui/controls.tsx";
import { attempt } from "@/ui/notices.tsx";
import { mount, NoLink, Splash } from "@/ui/page.tsx";
import { common } from "@/words.ts";
import { t } from "./words.ts";

const POLL_MS = 1_000;

const isShut = (error: unknown) =>
  refusedAs(error, "unauthenticated") || refusedAs(error, "not_found");

function Form(
  { link, doorway, onAsked }: { link: Link; doorway: Doorway; onAsked(ticket: JoinTicket): void },
) {
  const [name, setName] = useState(recall<string>("name") ?? "");
  const [character, setCharacter] = useState<string | null>(null);
  const [asking, setAsking] = useState(false);

  async function ask(event: Event) {
    event.preventDefault();
    remember("name", name);
    setAsking(true);
    const ticket = await attempt(api<JoinTicket>(link, "joins", { body: { name, character } }));
    setAsking(false);
    if (ticket) onAsked(ticket);
  }

  return (
    <form class="stack" onSubmit={ask}>
      <Field label={t.yourName}>
        <input
          type="text"
          required
          autofocus
          autocomplete="given-name"
          maxLength={LIMITS.NAME_LENGTH}
          value={name}
          onInput={(event) => setName(event.currentTarget.value)}
        />
      </Field>
      {doorway.characters.length > 0 && (
        <div class="field">
          <span>{t.character}</span>
          <Choice
            label={t.character}
            options={[...doorway.characters.map(({ id }) => id), null]}
            value={character}
            onChange={setCharacter}
            wrap
          >
            {(option) => doorway.characters.find(({ id }) => id === option)?.name ?? t.later}
          </Choice>
        </div>
      )}
      <button type="submit" class="primary" disabled={asking}>{t.ask}</button>
    </form>
  );
}

/** Asks until the GM has answered, through any outage. Returns the way to stop. */
function poll(seat: Link, join: string, onAnswer: (approved: boolean) => void): () => void {
  const stop = new AbortController();
  async function ask() {
    const { status } = await api<JoinStatus>(seat, `joins/${join}`, { signal: stop.signal })
      .catch((error) => ({ status: isShut(error) ? "closed" : "waiting" }));
    if (stop.signal.aborted) return;
    if (status === "waiting") setTimeout(ask, POLL_MS);
    else onAnswer(status === "approved");
  }
  ask();
  return () => stop.abort();
}

function Door({ link }: { link: Link }) {
  // Kept, so that a phone which reloads while it waits does not ask twice.
  const ticketKey = `ticket.${link.campaign}`;
  const [ticket, setTicket] = useState(recall<JoinTicket>(ticketKey));
  const [doorway, setDoorway] = useState<Doorway>();
  const [error, setError] = useState<unknown>();
  const [closed, setClosed] = useState(false);

  function hold(ticket?: JoinTicket) {
    remember(ticketKey, ticket ?? null);
    setTicket(ticket);
  }

  useEffect(() => {
    if (!ticket) return void api<Doorway>(link, "doorway").then(setDoorway, setError);
    const seat = { campaign: link.campaign, token: ticket.token };
    return poll(seat, ticket.join, (approved) => {
      if (approved) {
        remember(ticketKey, null);
        location.replace(pageAddress("play", seat));
      } else {
        hold(undefined);
        setClosed(true);
      }
    });
  }, [ticket]);

  if (ticket) {
    return (
      <Splash title={t.waiting}>
        <p role="status">{t.keepOpen}</p>
      </Splash>
    );
  }
  if (error) {
    return (
      <Splash title={t.noEntry}>
        <p>{isShut(error) ? t.badCode : explain(error)}</p>
        <button type="button" onClick={() => location.reload()}>{t.again}</button>
      </Splash>
    );
  }
  if (!doorway) return <Splash title={common.loading} />;
  const seated = lastLink("play");
  return (
    <Splash title={doorway.name}>
      {closed && <p role="alert" class="caution">{t.closed}</p>}
      {seated?.campaign === link.campaign && (
        <a class="button primary" href={pageAddress("play", seated)}>{t.back}</a>
      )}
      <Form link={link} doorway={doorway} onAsked={hold} />
    </Splash>
  );
}

const link = linkInAddress();
mount(link ? <Door link={link} /> : <NoLink />);
