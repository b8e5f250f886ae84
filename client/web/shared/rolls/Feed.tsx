import type { ComponentChildren } from "preact";
import type { Entry, StateView } from "../generated/protocol.ts";
import { strings, timeOf } from "../i18n.ts";
import type { LiveView } from "../live/view.ts";
import type { Ticks, Witness } from "../proof/witness.ts";
import { classes } from "../ui/classes.ts";
import { Icon, type IconName } from "../ui/Icon.tsx";
import { attempt } from "../ui/notices.tsx";
import { cardOf, RollCard } from "./RollCard.tsx";
import { briefSentence, entrySentence } from "./sentences.ts";
import { isRollEntry, type Standing, standings } from "./standing.ts";

const t = strings({
  empty: ["Nothing yet.", "Rien pour l’instant."],
  older: ["Earlier", "Plus tôt"],
});

const ICONS: Record<string, IconName> = {
  roll: "quill",
  session: "hourglass",
  seat: "person",
  character: "person",
  corruption: "corruption",
  track: "die",
  fight: "sword",
  request: "crown",
};

export function EntryLine(
  { entry, state, brief }: { entry: Entry; state?: StateView; brief?: boolean },
) {
  const subject = entry.type.split(".")[0];
  const harm = entry.type === "harm.changed" && entry.severity;
  const grave = entry.type === "corruption.changed" && entry.crossed;
  return (
    <p class={classes("line", `line-${subject}`, grave && "grave")}>
      <Icon name={harm || (ICONS[subject] ?? "scroll")} />
      <span>{(brief ? briefSentence : entrySentence)(entry, state)}</span>
      <time dateTime={entry.at}>{timeOf(entry.at)}</time>
    </p>
  );
}

interface FeedProps {
  /** Oldest first. The feed shows the newest on top. */
  entries: Entry[];
  state?: StateView;
  fresh?: ReadonlySet<string>;
  ticks?: Ticks;
  /** Which entries to show. Rolls stand as all the entries leave them, shown or not. */
  filter?(entry: Entry): boolean;
  /** Buttons for a roll. */
  actions?(standing: Standing, rolls: Map<string, Standing>): ComponentChildren;
}

export function Feed({ entries, state, fresh, ticks, filter, actions }: FeedProps) {
  const rolls = standings(entries);
  const items = (filter ? entries.filter(filter) : entries).flatMap((entry) => {
    const standing = isRollEntry(entry) && rolls.get(entry.roll.id);
    if (standing && standing.anchor === entry) {
      return (
        <li key={entry.id}>
          <RollCard
            {...cardOf(standing)}
            state={state}
            tick={ticks?.[standing.roll.id]}
            fresh={fresh?.has(standing.latest.id)}
          >
            {actions?.(standing, rolls)}
          </RollCard>
        </li>
      );
    }
    // A roll that was since revealed has moved to its reveal.
    return entry.type === "roll.made" ? [] : (
      <li key={entry.id}>
        <EntryLine entry={entry} state={state} />
      </li>
    );
  });
  return items.length ? <ol class="feed">{items.reverse()}</ol> : <p class="empty">{t.empty}</p>;
}

/** A table's own feed, with the way to earlier entries. */
export function LiveFeed(
  { table, ...rest }:
    & { table: LiveView & { witness?: Witness } }
    & Pick<FeedProps, "filter" | "actions" | "ticks">,
) {
  return (
    <div class="stack">
      <Feed
        entries={table.entries.value}
        state={table.state.value}
        fresh={table.fresh.value}
        ticks={table.witness?.ticks.value}
        {...rest}
      />
      {table.canLoadOlder.value && (
        <button
          type="button"
          class="quiet"
          onClick={() => attempt(table.loadOlder())}
        >
          <Icon name="down" />
          {t.older}
        </button>
      )}
    </div>
  );
}
