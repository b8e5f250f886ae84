/**
 * A button acts once for a double click: by the second click, the next secret, newcomer or
 * combatant has taken its place. Steppers alone are meant to be pressed in a row.
 */
const DOUBLE_TAP_MS = 350;
const DOUBLE_TAP_PX = 24;

/** The last click, if it pressed a button. */
let pressed: MouseEvent | undefined;
let touching = false;

/** Not every browser counts a finger's taps in `detail`. */
function repeats(first: MouseEvent, click: MouseEvent): boolean {
  const near = Math.hypot(click.x - first.x, click.y - first.y) < DOUBLE_TAP_PX;
  return touching ? near && click.timeStamp - first.timeStamp < DOUBLE_TAP_MS : click.detail > 1;
}

const actsOnce = ({ target }: Event) => !!(target as Element).closest("button:not(.stepper *)");

function swallow(event: Event) {
  event.preventDefault();
  event.stopPropagation();
}

function onClick(click: MouseEvent) {
  // A key or a script made this one.
  if (click.detail === 0) return;
  if (pressed && repeats(pressed, click)) swallow(click);
  else pressed = actsOnce(click) ? click : undefined;
}

export function guardDoubleClicks() {
  addEventListener("pointerdown", (event) => touching = event.pointerType === "touch", true);
  addEventListener("click", onClick, true);
  addEventListener("keydown", (event) => {
    if (event.repeat && event.key === "Enter" && actsOnce(event)) swallow(event);
  }, true);
}
