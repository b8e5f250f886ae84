import { useEffect, useState } from "preact/hooks";
import type { Doorway, JoinStatus, JoinTicket } from "@/generated/protocol.ts";
import { LIMITS } from "@/generated/rules.ts";
import { api, explain, promptly, refusedAs } from "@/http.ts";
import { lastLink, type Link, linkInAddress, pageAddress } from "@/link.ts";
import { recall, remember } from "@/storage.ts";
import { byName, labelAmong } from "@/table/select.ts";
import { Choice, Field } from "@/ui/controls.tsx";
import { attempt } from "@/ui/notices.tsx";
import { mount, NoLink, Splash } from "@/ui/page.tsx";
import { common } from "@/words.ts";
import { t } from "./words.ts";

const POLL_MS = 1_000;

const isShut = (error: unknown) =>
  refusedAs(error, "unauthenticated") || refusedAs(error, "not_found");

/** A request that waits, with the names that it gave. */
interface Knock extends JoinTicket {
  name: string;
  character?: string;
}

interface FormProps {
  link: Link;
  doorway: Doorway;
  onAsked(knock: Knock): void;
  onRefused(): void;
}

function Form({ link, doorway, onAsked, onRefused }: FormProps) {
  const [name, setName] = useState(recall<string>("name") ?? "");
  const [picked, setCharacter] = useState<string | null>(null);
  const characters = doorway.characters.toSorted(byName);
  const free = characters.find(({ id }) => id === picked);
  const character = free?.id ?? null;
  const [asking, setAsking] = useState(false);

  async function ask(event: Event) {
    event.preventDefault();
    remember("name", name);
    setAsking(true);
    const ticket = await attempt(api<JoinTicket>(link, "joins", { body: { name, character } }));
    setAsking(false);
    if (ticket) onAsked({ ...ticket, name, character: free && labelAmong(free, characters) });
    else onRefused();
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
      {characters.length > 0 && (
        <div class="field">
          <span>{t.character}</span>
          <Choice
            label={t.character}
            options={[...characters, null]}
            value={free ?? null}
            onChange={(option) => setCharacter(option?.id ?? null)}
            wrap
          >
            {(option) => option ? labelAmong(option, characters) : t.later}
          </Choice>
        </div>
      )}
      <button type="submit" class="primary" disabled={asking}>{t.ask}</button>
    </form>
  );
}

/** Asks until the GM has answered, through any outage. Returns the way to stop. */
function poll(seat: Link, join: string, onAnswer: (approved: boolean) => void): () => void {
  let stopped = false;
  async function ask() {
    const { status } = await api<JoinStatus>(seat, `joins/${join}`, { signal: promptly() })
      .catch((error) => ({ status: isShut(error) ? "closed" : "waiting" }));
    if (stopped) return;
    if (status === "waiting") setTimeout(ask, POLL_MS);
    else onAnswer(status === "approved");
  }
  ask();
  return () => stopped = true;
}

function Door({ link }: { link: Link }) {
  // Kept, so that a phone which reloads while it waits does not ask twice. Only the GM can close
  // a request, so one that was changed is still followed: its approval must not be lost.
  const key = `knocks.${link.campaign}`;
  const [knocks, setKnocks] = useState(recall<Knock[]>(key) ?? []);
  const [changing, setChanging] = useState(false);
  const [doorway, setDoorway] = useState<Doorway>();
  const [error, setError] = useState<unknown>();
  const [closed, setClosed] = useState(false);
  const waiting = changing ? undefined : knocks.at(-1);

  function hold(knocks: Knock[]) {
    remember(key, knocks);
    setKnocks(knocks);
  }

  function follow(knock: Knock) {
    const seat = { campaign: link.campaign, token: knock.token };
    return poll(seat, knock.join, (approved) => {
      if (approved) {
        remember(key, null);
        remember(`wish.${link.campaign}`, knock.character ?? null);
        location.replace(pageAddress("play", seat));
      } else {
        hold(knocks.filter((other) => other !== knock));
        setClosed(knocks.length === 1);
      }
    });
  }

  function add(knock: Knock) {
    hold([...knocks, knock]);
    setChanging(false);
    setClosed(false);
  }

  const look = () => void api<Doorway>(link, "doorway").then(setDoorway, setError);
  useEffect(() => {
    if (!waiting) look();
  }, [waiting]);
  useEffect(() => {
    const stops = knocks.map(follow);
    return () => stops.forEach((stop) => stop());
  }, [knocks]);

  if (waiting) {
    return (
      <Splash title={t.waiting}>
        <p>
          <b class="caution">{t.asked(waiting.name, waiting.character)}</b>
        </p>
        <p role="status">{t.keepOpen}</p>
        <button type="button" onClick={() => setChanging(true)}>{t.change}</button>
      </Splash>
    );
  }
  if (error) {
    return (
      <Splash title={t.noEntry}>
        <p>{isShut(error) ? t.badCode : explain(error)}</p>
        <button type="button" onClick={() => location.reload()}>{common.again}</button>
      </Splash>
    );
  }
  if (!doorway) return <Splash title={common.loading} />;
  const seated = lastLink("play");
  return (
    <Splash title={doorway.name}>
      {closed && <p role="alert" class="caution">{t.closed}</p>}
      {knocks.length > 0 && <p>{t.stillStands}</p>}
      {seated?.campaign === link.campaign && (
        <a class="button primary" href={pageAddress("play", seated)}>{t.back}</a>
      )}
      <Form link={link} doorway={doorway} onAsked={add} onRefused={look} />
    </Splash>
  );
}

const link = linkInAddress();
mount(link ? <Door link={link} /> : <NoLink />);
