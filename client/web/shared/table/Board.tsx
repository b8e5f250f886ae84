/** The table's display, for any state. It fills its parent, and scales with it: see board.css. */
import type { ComponentChildren } from "preact";
import type { Entry, RequestView, StateView } from "../generated/protocol.ts";
import { strings } from "../i18n.ts";
import { Die } from "../rolls/Die.tsx";
import { EntryLine } from "../rolls/Feed.tsx";
import { cardOf, RollCard } from "../rolls/RollCard.tsx";
import { isRollEntry, type Standing, standings } from "../rolls/standing.ts";
import { classes } from "../ui/classes.ts";
import { Section } from "../ui/controls.tsx";
import { Fit } from "../ui/Fit.tsx";
import { RequestCard } from "./RequestCard.tsx";
import { tracksOf } from "./select.ts";
import { Track } from "./Track.tsx";
import { Combatants } from "./TurnOrder.tsx";

const RECENT_ROLLS = 5;
const COMBATANTS = 10;
const OPEN_REQUESTS = 2;
const CLOSING_SECRETS = 4;

const t = strings({
  tracks: ["Wear", "Usure"],
  recent: ["Recent rolls", "Derniers jets"],
  over: ["The session is over", "La séance est levée"],
  waiting: ["The dice are waiting", "Les dés attendent"],
});

interface Props {
  state: StateView;
  entries: Entry[];
  fresh?: ReadonlySet<string>;
  /** Only the last roll and the requests, on no background. */
  overlay?: boolean;
  /** A corner for the join code. */
  children?: ComponentChildren;
}

/** A session's start or end clears the stage. */
const isStaged = (entry: Entry) => isRollEntry(entry) || "session" in entry;

/** The open requests, else the one that the last roll completed, so that its card is seen full. */
function requestsToShow(state: StateView, entries: Entry[], last?: Standing): RequestView[] {
  const open = Object.values(state.requests);
  if (open.length || !last?.latest.request) return open.slice(-OPEN_REQUESTS);
  return entries.flatMap((entry) =>
    entry.type === "request.opened" && entry.request.id === last.latest.request
      ? { ...entry.request, awaited: [] }
      : []
  );
}

/** The secrets revealed since the last other roll, which the end of a session must not sweep away. */
function lastRevealed(entries: Entry[], rolls: Map<string, Standing>): Standing[] {
  const told = entries.slice(0, entries.findLastIndex((entry) => entry.type === "session.ended"));
  const from = told.findLastIndex((entry) => isStaged(entry) && entry.type !== "roll.revealed");
  return told.slice(from + 1).filter(isRollEntry).map(({ roll }) => rolls.get(roll.id)!);
}

export function Board({ state, entries, fresh, overlay, children }: Props) {
  const rolls = standings(entries);
  const staged = entries.findLast(isStaged);
  const last = staged && isRollEntry(staged) ? rolls.get(staged.roll.id) : undefined;
  const ended = staged?.type === "session.ended" ? staged : undefined;
  const revealed = ended && !overlay ? lastRevealed(entries, rolls).slice(-CLOSING_SECRETS) : [];
  const recent = [...rolls.values()].filter((other) => other !== last && !revealed.includes(other))
    .slice(-RECENT_ROLLS).reverse();
  const requests = requestsToShow(state, entries, last);
  const { name, session_name } = state.campaign;
  const tracks = tracksOf(state).filter(({ masked }) => !masked);
  const news = entries.at(-1);
  const stage = (
    <Fit class={classes("stage", requests.length > 0 && "asking")}>
      {last
        ? (
          <RollCard
            key={last.latest.id}
            {...cardOf(last)}
            state={state}
            fresh={fresh?.has(last.latest.id)}
            large
          />
        )
        : !overlay && !requests.length && (
          ended
            ? (
              <p class="stage-empty closing">
                <Die sides={20} face="A" tone="gold" />
                <b>{t.over}</b> {ended.name}
              </p>
            )
            : (
              <p class="stage-empty">
                <Die sides={20} tone="hollow" />
                {t.waiting}
              </p>
            )
        )}
      {revealed.map((standing) => (
        <RollCard key={standing.roll.id} {...cardOf(standing)} state={state} />
      ))}
      {requests.map((request) => (
        <RequestCard
          key={request.id}
          request={request}
          state={state}
          entries={entries}
          fresh={fresh}
        />
      ))}
    </Fit>
  );
  if (overlay) {
    return (
      <div class="board-frame">
        <div class="board overlay">{stage}</div>
      </div>
    );
  }
  return (
    <div class="board-frame">
      <div class="board">
        <header class="board-title">
          <h1>{name}</h1>
          {session_name && <p>{session_name}</p>}
        </header>
        <Fit class="board-left">
          <Combatants state={state} limit={COMBATANTS} />
          {tracks.length > 0 && (
            <Section title={t.tracks}>
              <ul class="board-tracks">
                {tracks.map((track) => (
                  <li key={track.id}>
                    <Track track={track} holder={state.characters[track.character ?? ""]?.name} />
                  </li>
                ))}
              </ul>
            </Section>
          )}
        </Fit>
        {stage}
        <div class="board-news">
          {news && news !== ended && !isRollEntry(news) && <EntryLine entry={news} brief />}
        </div>
        <div class="board-right">
          {recent.length > 0 && (
            <Section title={t.recent} class="board-recent">
              <ol class="whole-items">
                {recent.map((standing) => (
                  <li key={standing.roll.id}>
                    <RollCard {...cardOf(standing)} state={state} />
                  </li>
                ))}
              </ol>
            </Section>
          )}
          {children}
        </div>
      </div>
    </div>
  );
}
