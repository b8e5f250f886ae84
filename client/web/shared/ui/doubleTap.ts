import { openDialogs } from "./notices.tsx";

const WITHIN_MS = 400;
const WITHIN_PX = 24;

/** When a tap opens or closes a dialog, a second one must not land on what took its place. */
export function swallowDoubleTaps() {
  let first: { click: MouseEvent; dialogs: string[] } | undefined;
  let touched = false;

  function isSecond(event: MouseEvent): boolean {
    // A mouse counts its own clicks, and not every phone does. A key counts none.
    if (!first || first.dialogs === openDialogs.value || event.detail < (touched ? 1 : 2)) {
      return false;
    }
    const { timeStamp, clientX, clientY } = first.click;
    return event.timeStamp - timeStamp < WITHIN_MS &&
      Math.hypot(event.clientX - clientX, event.clientY - clientY) < WITHIN_PX;
  }

  function screen(event: MouseEvent) {
    if (isSecond(event)) {
      event.preventDefault();
      event.stopPropagation();
    } else if (event.type === "click") first = { click: event, dialogs: openDialogs.value };
  }

  addEventListener("pointerdown", (event) => touched = event.pointerType === "touch", true);
  addEventListener("mousedown", screen, true);
  addEventListener("click", screen, true);
}
