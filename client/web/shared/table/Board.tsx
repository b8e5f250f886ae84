/** The table's display, for any state. It fills its parent, and scales with it: see board.css. */
import type { ComponentChildren } from "preact";
import { Cards } from "../blows/cards.tsx";
import type { Entry, StateView, Story } from "../generated/protocol.ts";
import { isNote } from "../notes/notes.ts";
import { Picture } from "../pictures/Picture.tsx";
import { EntryLine } from "../rolls/Feed.tsx";
import { classes } from "../ui/classes.ts";
import { Frame } from "./Frame.tsx";
import { Foes, Party, Tracks } from "./panels.tsx";
import { Recent } from "./Recent.tsx";
import { SceneCard, Stage } from "./Stage.tsx";
import { stagingOf } from "./staging.ts";
import { TurnBanner } from "./TurnBanner.tsx";

/** With the one on stage, the attacks of ten foes. */
const RECENT_ROLLS = 9;

export interface BoardProps {
  state: StateView;
  entries: Entry[];
  fresh?: ReadonlySet<string>;
  /** A `DiceTray`, laid over the stage. */
  tray?: ComponentChildren;
}

interface Props extends BoardProps {
  lastTime?: Story;
  /** Whether display/upright.css applies. */
  upright?: boolean;
  /** A corner for the join code. */
  children?: ComponentChildren;
}

export function Board({ state, entries, fresh, lastTime, tray, upright, children }: Props) {
  const { name, session_name, fight, scene } = state.campaign;
  const cards = new Cards(entries, state);
  const staging = stagingOf(entries, cards, state);
  const { staged, ended, note } = staging;
  // With nothing else to show, the stage goes back to the scene.
  if (staged.length === 0 && !ended && !note && !lastTime) staging.scene = scene;
  const recent = cards.newestFirst(entries).filter((card) => !staged.includes(card))
    .slice(0, RECENT_ROLLS);
  const news = entries.at(-1);
  const shownElsewhere = !news || news === ended || cards.about(news) || isNote(news) ||
    ["scene.set", "fight.advanced", "request.opened"].includes(news.type);
  const asking = Object.keys(state.requests).length > 0;
  const wide = !fight && !asking && staging.scene?.picture;
  const calm = !fight && !asking && !ended && !lastTime && !wide;
  const inRows = !!(upright || wide);
  const rolls = recent.length > 0 && <Recent cards={recent} state={state} inRows={inRows} />;
  return (
    <Frame>
      <div class={classes("board", fight && "fighting", wide && "wide", calm && "calm")}>
        <Picture picture={scene?.picture} class="board-backdrop" />
        <header class="board-title">
          <h1>{name}</h1>
          {session_name && <p>{session_name}</p>}
        </header>
        <TurnBanner state={state} />
        <div class="board-left">
          <Party state={state} />
          <Tracks state={state} />
        </div>
        <div class="stage-area">
          <Stage
            staging={staging}
            state={state}
            entries={entries}
            fresh={fresh}
            lastTime={lastTime}
          />
          {tray}
        </div>
        <div class="board-news">
          {!shownElsewhere && <EntryLine entry={news} state={state} brief />}
        </div>
        {inRows && rolls}
        <div class="board-right">
          <Foes state={state} />
          {scene && !wide && (!staging.scene || asking) && <SceneCard scene={scene} />}
          {!inRows && rolls}
          {children}
        </div>
      </div>
    </Frame>
  );
}
