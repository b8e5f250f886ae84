import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { strings } from "@/i18n.ts";
import { Icon } from "@/ui/Icon.tsx";

const t = strings({
  more: (count: number) => [`${count} more`, `${count} de plus`],
});

/** Counts the rows below the fold, since many systems hide scrollbars. Put it last in its box. */
export function MoreBelow() {
  const mark = useRef<HTMLDivElement>(null);
  const [count, setCount] = useState(0);
  function measure() {
    const box = mark.current!.parentElement!;
    const { bottom } = box.getBoundingClientRect();
    // A heading that is stuck at the foot covers rows too.
    const stuck = [...box.querySelectorAll("header")].map((one) => one.getBoundingClientRect())
      .find((heading) => Math.abs(heading.bottom - bottom) < 1);
    const fold = stuck?.top ?? bottom;
    const below = [...box.querySelectorAll("li")].filter((row) => {
      const { top, height } = row.getBoundingClientRect();
      return top + height / 2 > fold;
    });
    const atEnd = box.scrollTop + box.clientHeight >= box.scrollHeight - 1;
    setCount(atEnd ? 0 : below.length);
  }
  useLayoutEffect(() => {
    const box = mark.current!.parentElement!;
    const [sizes, rows] = [new ResizeObserver(measure), new MutationObserver(measure)];
    sizes.observe(box);
    rows.observe(box, { childList: true, subtree: true });
    box.addEventListener("scroll", measure);
    return () => {
      sizes.disconnect();
      rows.disconnect();
      box.removeEventListener("scroll", measure);
    };
  }, []);
  return (
    <div ref={mark} class="rest" aria-hidden="true">
      {count > 0 && (
        <span>
          <Icon name="down" />
          {t.more(count)}
        </span>
      )}
    </div>
  );
}
