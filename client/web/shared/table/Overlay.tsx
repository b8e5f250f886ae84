/** The board for a stream: the chosen parts, in one corner, on no background. */
import { Cards } from "../blows/cards.tsx";
import type { BoardProps } from "./Board.tsx";
import { foesOf } from "./fight.ts";
import { Frame } from "./Frame.tsx";
import type { OverlayChoice } from "./overlayChoice.ts";
import { foeCount, Party } from "./panels.tsx";
import { Stage } from "./Stage.tsx";
import { stagingOf } from "./staging.ts";
import { TurnBanner } from "./TurnBanner.tsx";

export function Overlay(props: BoardProps & { choice: OverlayChoice }) {
  const { state, entries, fresh, tray, choice: { corner, show } } = props;
  // What is not shown does not take the last roll's place either.
  const told = entries.filter(({ type }) =>
    type !== "scene.set" && (show.includes("narration") || !type.startsWith("note.")) &&
    (show.includes("requests") || type !== "request.opened")
  );
  const staging = stagingOf(told, new Cards(told, state), state);
  if (!show.includes("rolls")) staging.staged = [];
  return (
    <Frame>
      <div class={`board overlay ${corner.replace("-", " ")}`}>
        <div class="stage-area">
          <Stage
            staging={staging}
            state={state}
            entries={told}
            fresh={fresh}
            noRequests={!show.includes("requests")}
            bare
          />
          {show.includes("rolls") && tray}
        </div>
        {show.includes("turn") && state.campaign.fight && (
          <div class="overlay-turn">
            <TurnBanner state={state} />
            {foesOf(state).length > 0 && <p class="eyebrow">{foeCount(state)}</p>}
          </div>
        )}
        {show.includes("party") && <Party state={state} />}
      </div>
    </Frame>
  );
}
