import { useEffect, useRef, useState } from "preact/hooks";
import type { Entry, StateView } from "../generated/protocol.ts";
import type { LiveView } from "../live/view.ts";
import { narrateRoll } from "../rolls/narration.ts";
import { isRollEntry } from "../rolls/standing.ts";
import { classes } from "../ui/classes.ts";
import { Clipped } from "../ui/Clipped.tsx";
import { useMedia } from "../ui/useMedia.ts";
import { colourOf } from "./colours.ts";
import { flightOf, trayReady } from "./landing.ts";
import type { Caption, Tray, TrayOptions } from "./solid/Tray.ts";

interface Props extends Partial<Pick<TrayOptions, "linger" | "places">> {
  view: LiveView;
  /** Which rolls to throw. By default, all that arrive live. */
  only?(entry: Entry): boolean;
  /** Told whether this device keeps its flat dice. */
  onFlat?(flat: boolean): void;
}

function RollCaption({ caption, state }: { caption: Caption; state: StateView }) {
  const { entry: { roll, seat, name }, x, y, width, brief, landed } = caption;
  const { who, verdict, figures, tone } = narrateRoll(roll, state, { seat, name });
  const style = { left: `${x}px`, top: `calc(100% - ${y}px)`, maxWidth: `${width * 0.97}px` };
  return (
    <div class={classes("dice-caption", landed && `landed ${tone}`)} style={style}>
      <b style={{ color: colourOf(state, roll.character) }}>
        <Clipped text={who} />
      </b>
      {landed && <strong>{verdict}</strong>}
      {landed && !brief && <span>{figures}</span>}
    </div>
  );
}

/** A see-through layer over its parent, in which 3D dice roll. See docs/pages.md. */
export function DiceTray({ view, only, linger = 0, places, onFlat }: Props) {
  const layer = useRef<HTMLDivElement>(null);
  const [captions, onCaptions] = useState<Caption[]>([]);
  const [tooSlow, setTooSlow] = useState(false);
  const [tray, setTray] = useState<Tray>();
  /** How many times the graphics card has come back. */
  const [restored, setRestored] = useState(0);
  const flat = useMedia("(prefers-reduced-motion: reduce)") || tooSlow;

  useEffect(() => {
    const canvas = document.createElement("canvas");
    // With no WebGL, or one that the browser knows to be slow, three.js is never downloaded.
    const context = !flat && canvas.getContext("webgl2", { failIfMajorPerformanceCaveat: true });
    onFlat?.(!context);
    if (!context) return;
    const element = layer.current!;
    const options = { linger, places, onCaptions, onTooSlow: () => setTooSlow(true) };
    const opening = import("./solid/Tray.ts")
      .then(({ Tray }) => Tray.open(element, context, options))
      // The flat dice stay if the chunk cannot be had.
      .catch((error) => void console.warn(error));
    let open = true;
    opening.then((tray) => open && setTray(tray));
    function close() {
      if (open) opening.then((tray) => tray?.close());
      open = false;
      setTray(undefined);
      canvas.remove();
    }
    canvas.addEventListener("webglcontextlost", (event) => {
      event.preventDefault(); // asks for it back
      close();
    });
    canvas.addEventListener("webglcontextrestored", () => setRestored((count) => count + 1));
    element.prepend(canvas);
    return close;
  }, [flat, restored]);

  useEffect(() => {
    if (!tray) return;
    trayReady.value = true;
    const parent = layer.current!.parentElement!;
    parent.setAttribute("data-tray", "");
    const stop = view.onEntry((entry) => {
      if (only && !only(entry)) return;
      if (isRollEntry(entry) && flightOf(entry)) tray.throw(entry, view.state.peek()!);
      else tray.hurry();
    });
    return () => {
      stop();
      trayReady.value = false;
      parent.removeAttribute("data-tray");
    };
  }, [tray, view]);

  return (
    <div
      ref={layer}
      class="dice-tray"
      aria-hidden="true"
      onClick={() => tray?.hurry()}
    >
      {captions.map((caption) => (
        <RollCaption key={caption.entry.id} caption={caption} state={view.state.peek()!} />
      ))}
    </div>
  );
}
