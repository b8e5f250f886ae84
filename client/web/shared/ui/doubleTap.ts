/**
 * A double tap acts once: by its second half, the next secret, prompt or combatant has taken the
 * place of the first, or a dialog has opened or closed. Buttons that are meant to be pressed in a
 * row sit within `data-repeats`.
 */
import { openDialogs } from "./notices.tsx";

const WITHIN_MS = 400;
const WITHIN_PX = 24;

const actsOnce = ({ target }: Event) =>
  !!(target as Element).closest("button:not([data-repeats] *)");

function swallow(event: Event) {
  event.preventDefault();
  event.stopPropagation();
}

export function swallowDoubleTaps() {
  let first: { click: MouseEvent; once: boolean; dialogs: string[] } | undefined;
  let touched = false;

  function isSecond({ x, y, timeStamp, detail }: MouseEvent): boolean {
    if (!first || (!first.once && first.dialogs === openDialogs.value)) return false;
    const { click } = first;
    // A mouse counts its own clicks, and not every phone does.
    const soon = touched ? timeStamp - click.timeStamp < WITHIN_MS : detail > 1;
    return soon && Math.hypot(x - click.x, y - click.y) < WITHIN_PX;
  }

  function screen(event: MouseEvent) {
    // A key or a script made this one.
    if (event.detail === 0) return;
    if (isSecond(event)) swallow(event);
    else if (event.type === "click") {
      first = { click: event, once: actsOnce(event), dialogs: openDialogs.value };
    }
  }

  addEventListener("pointerdown", (event) => touched = event.pointerType === "touch", true);
  addEventListener("mousedown", screen, true);
  addEventListener("click", screen, true);
  addEventListener("keydown", (event) => {
    if (event.repeat && event.key === "Enter" && actsOnce(event)) swallow(event);
  }, true);
}
