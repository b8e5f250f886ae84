import { useRef, useState } from "preact/hooks";
import { Icon } from "@/ui/Icon.tsx";
import { attempt } from "@/ui/notices.tsx";
import { common } from "@/words.ts";
import { type Query, useViewAs } from "./view_as.ts";
import { type Loading, useLoading } from "@/ui/loading.tsx";

interface Pages<T> extends Loading<T[]> {
  /** Adds the page before those held. Undefined at the start of the record. */
  earlier?(): unknown;
}

/** A paged route, read from its end: the pages held, oldest first. New rolls never shift them. */
export function usePages<T extends { more: boolean }>(
  route: string,
  query: Query,
  firstId: (page: T) => string,
  /** Whether to load yet another page before showing any. */
  needsMore: (pages: T[]) => boolean = () => false,
): Pages<T> {
  const { ask } = useViewAs();
  const latest = useLoading(async (signal) => {
    const pages: T[] = [];
    do {
      const before = pages.length ? firstId(pages[0]) : "end";
      pages.unshift(await ask<T>(route, { ...query, before }, signal));
    } while (pages[0].more && needsMore(pages));
    return pages;
  }, [ask, route, JSON.stringify(query)]);
  const [added, setAdded] = useState<{ to?: T[]; pages: T[] }>({ pages: [] });
  const asking = useRef(false);
  const last = latest.value;
  const pages = last && added.to === last ? added.pages : last;
  async function earlier() {
    if (asking.current || latest.busy) return;
    asking.current = true;
    const page = await attempt(ask<T>(route, { ...query, before: firstId(pages![0]) }));
    asking.current = false;
    if (page) setAdded({ to: last, pages: [page, ...pages!] });
  }
  return { ...latest, value: pages, earlier: pages?.[0].more ? earlier : undefined };
}

export function Earlier({ onClick }: { onClick?(): unknown }) {
  return !onClick ? null : (
    <button type="button" onClick={onClick}>
      <Icon name="down" />
      {common.earlier}
    </button>
  );
}
