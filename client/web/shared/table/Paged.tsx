/** Nobody scrolls a TV, so what is too tall for its part of the board is shown a page at a time. */
import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { classes } from "../ui/classes.ts";
import { useFitting } from "./Frame.tsx";

const PAGE_SECONDS = 8;
const LETTERS_READ_A_SECOND = 20;
/** In the board's ems: just over 1/54 of its height. */
const SMALLEST_TEXT = 0.67;
const SMALLEST_SCALE = 0.55;
const SCALE_STEP = 0.05;

const fontSize = (element: Element) => parseFloat(getComputedStyle(element).fontSize);

/** The scale at which the smallest text of `content`, a die's face included, is just legible. */
function leastScale(content: HTMLElement): number {
  const texts = document.createTreeWalker(content, NodeFilter.SHOW_TEXT);
  let smallest = Infinity;
  while (texts.nextNode()) {
    const holder = texts.currentNode.parentElement!;
    if (!texts.currentNode.nodeValue!.trim() || holder.getClientRects().length === 0) continue;
    const die = holder.closest("svg");
    const zoom = die ? fontSize(die) / die.viewBox.baseVal.width : 1;
    smallest = Math.min(smallest, fontSize(holder) * zoom);
  }
  const legible = SMALLEST_TEXT * fontSize(content.closest(".board")!);
  return Math.min(1, Math.max(SMALLEST_SCALE, legible / smallest));
}

/** Returns the number of pages. They are CSS columns, so the browser breaks them between lines. */
function layOut(frame: HTMLElement, content: HTMLElement, shrinks?: boolean): number {
  frame.removeAttribute("data-paging");
  content.style.cssText = "";
  const { clientWidth: width, clientHeight: height } = frame;
  let scale = 1;
  const overflows = () => content.offsetHeight * scale > height + 1;
  if (!overflows()) return 1;
  const least = shrinks ? leastScale(content) : 1;
  do {
    scale = Math.max(least, scale - SCALE_STEP);
    content.style.cssText = `width: ${Math.floor(width / scale)}px; transform: scale(${scale})`;
  } while (overflows() && scale > least);
  if (!overflows()) return 1;
  content.style.height = `${height / scale}px`;
  content.style.columnWidth = content.style.width;
  frame.setAttribute("data-paging", "");
  return Math.round(content.scrollWidth / content.clientWidth);
}

interface Props {
  class?: string;
  /** Large type may first shrink, for as long as all of it stays legible. */
  shrinks?: boolean;
  /** When this changes, the first page comes back. */
  subject?: unknown;
  children: ComponentChildren;
}

export function Paged({ class: name, shrinks, subject, children }: Props) {
  const frame = useRef<HTMLDivElement>(null);
  const content = useRef<HTMLDivElement>(null);
  const [pages, setPages] = useState(1);
  const [turned, setTurned] = useState({ subject, page: 0 });
  const page = turned.subject === subject && turned.page < pages ? turned.page : 0;

  useFitting(frame, () => {
    setPages(layOut(frame.current!, content.current!, shrinks));
    content.current!.scrollLeft = page * content.current!.clientWidth;
  });
  useEffect(() => {
    if (pages < 2) return;
    const reading = content.current!.textContent!.length / pages / LETTERS_READ_A_SECOND;
    const turn = () => setTurned({ subject, page: (page + 1) % pages });
    const timer = setTimeout(turn, 1000 * Math.max(PAGE_SECONDS, reading));
    return () => clearTimeout(timer);
  }, [pages, page, subject]);

  return (
    <div ref={frame} class={classes("paged", name)}>
      <div ref={content}>{children}</div>
      {pages > 1 && <p class="page-number">{page + 1} / {pages}</p>}
    </div>
  );
}
