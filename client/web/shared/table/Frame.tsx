import { type ComponentChildren, createContext, type RefObject } from "preact";
import { useContext, useLayoutEffect, useRef, useState } from "preact/hooks";

const HEIGHT_EMS = 36;
const LEAST_WIDTH_EMS = 24;

/** In pixels. */
const BoardEm = createContext(0);

/** Calls `layOut` after each render, and whenever the room in `box` or the fonts change. */
export function useFitting(box: RefObject<HTMLElement | null>, layOut: () => void) {
  useContext(BoardEm); // a new em changes every height
  const latest = useRef(layOut);
  latest.current = layOut;
  useLayoutEffect(layOut);
  useLayoutEffect(() => {
    const again = () => latest.current();
    const observer = new ResizeObserver(again);
    observer.observe(box.current!);
    document.fonts.addEventListener("loadingdone", again);
    return () => {
      observer.disconnect();
      document.fonts.removeEventListener("loadingdone", again);
    };
  }, []);
}

/** Fills its parent, and sets the em that makes a board 36 high. A TV has no container units. */
export function Frame({ children }: { children: ComponentChildren }) {
  const ref = useRef<HTMLDivElement>(null);
  const [em, setEm] = useState(0);
  useLayoutEffect(() => {
    const frame = ref.current!;
    function measure() {
      const size = Math.min(frame.clientWidth / LEAST_WIDTH_EMS, frame.clientHeight / HEIGHT_EMS);
      frame.style.setProperty("--board-em", `${size}px`);
      setEm(size);
    }
    measure();
    const observer = new ResizeObserver(measure);
    observer.observe(frame);
    return () => observer.disconnect();
  }, []);
  return (
    <div ref={ref} class="board-frame">
      <BoardEm.Provider value={em}>{children}</BoardEm.Provider>
    </div>
  );
}
