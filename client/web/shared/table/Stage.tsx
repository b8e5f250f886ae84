/** The middle of the board: the last roll, the requests, or the close of the session. */
import type { Entry, RequestView, SessionEntry, StateView } from "../generated/protocol.ts";
import { strings } from "../i18n.ts";
import { Die } from "../rolls/Die.tsx";
import { cardOf, RollCard } from "../rolls/RollCard.tsx";
import { isRollEntry, type Standing } from "../rolls/standing.ts";
import { classes } from "../ui/classes.ts";
import { Fit } from "../ui/Fit.tsx";
import { RequestCard } from "./RequestCard.tsx";

const OPEN_REQUESTS = 2;
const CLOSING_SECRETS = 4;

const t = strings({
  over: ["The session is over", "La séance est levée"],
  revealed: ["Secrets revealed", "Les secrets révélés"],
  waiting: ["The dice are waiting", "Les dés attendent"],
});

export interface Scene {
  /** The last roll or, once the session has ended, the secrets revealed as it did. */
  staged: Standing[];
  ended?: SessionEntry;
}

/** A session's start or end clears the stage. */
const takesTheStage = (entry: Entry) => isRollEntry(entry) || "session" in entry;

export function sceneOf(entries: Entry[], rolls: Map<string, Standing>): Scene {
  const told = entries.filter(takesTheStage);
  const standingsIn = (some: Entry[]) =>
    some.filter(isRollEntry).map(({ roll }) => rolls.get(roll.id)!);
  const last = told.pop();
  if (last?.type !== "session.ended") return { staged: last ? standingsIn([last]) : [] };
  const reveals = told.slice(told.findLastIndex(({ type }) => type !== "roll.revealed") + 1);
  return { staged: standingsIn(reveals.slice(-CLOSING_SECRETS)), ended: last };
}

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

/** A request left open from before does not hide the close of the session. */
function requestsSince(ended: Entry, state: StateView, entries: Entry[]): RequestView[] {
  return entries.slice(entries.indexOf(ended))
    .flatMap((entry) => entry.type === "request.opened" && state.requests[entry.request.id] || [])
    .slice(-OPEN_REQUESTS);
}

function Closing({ scene: { staged, ended }, state }: { scene: Scene; state: StateView }) {
  return (
    <Fit class={classes("closing", staged.length > 0 && "revealing")}>
      <p class="stage-empty">
        <Die sides={20} face="A" tone="gold" />
        <b>{t.over}</b> {ended?.name}
      </p>
      {staged.length > 0 && <p class="eyebrow">{t.revealed}</p>}
      {staged.length > 0 && (
        <ol>
          {staged.map((standing) => (
            <li key={standing.roll.id}>
              <RollCard {...cardOf(standing)} state={state} />
            </li>
          ))}
        </ol>
      )}
    </Fit>
  );
}

interface Props {
  scene: Scene;
  state: StateView;
  entries: Entry[];
  fresh?: ReadonlySet<string>;
  /** Leaves the stage empty when there is no roll and no request. */
  bare?: boolean;
}

export function Stage({ scene, state, entries, fresh, bare }: Props) {
  const last = scene.ended ? undefined : scene.staged.at(0);
  const requests = scene.ended
    ? requestsSince(scene.ended, state, entries)
    : requestsToShow(state, entries, last);
  const idle = !bare && !last && requests.length === 0;
  if (idle && scene.ended) return <Closing scene={scene} state={state} />;
  return (
    <Fit class={classes("stage", requests.length > 0 && "asking")}>
      {idle && (
        <p class="stage-empty">
          <Die sides={20} tone="hollow" />
          {t.waiting}
        </p>
      )}
      {last && (
        <RollCard
          key={last.latest.id}
          {...cardOf(last)}
          state={state}
          fresh={fresh?.has(last.latest.id)}
          large
        />
      )}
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
}
