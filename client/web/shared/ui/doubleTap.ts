/**
 * Ignores the second tap of a double tap, which could land on whatever replaced the first target:
 * the next secret, prompt or combatant, or a dialog. Buttons inside `data-repeats` are exempt.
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
    // This click comes from the keyboard or a script.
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
