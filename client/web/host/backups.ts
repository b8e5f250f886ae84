/** What the server says of its backups, and the dialog that is open about them. */
import { signal } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import type { BackupOverview } from "@/generated/protocol.ts";
import { type Refusal, refusedAs, request } from "@/http.ts";
import { dateOf, language, strings, timeOf } from "@/i18n.ts";

const FIRST_LOOK_MS = 3_000; // asking makes the server save what is overdue
const LOOK_MS = 15_000;

export interface Hosting {
  hostKey: string;
  /** Reads the list of campaigns again. */
  onChange(): Promise<unknown>;
}

export const overview = signal<BackupOverview | undefined>(undefined);
export const overviewError = signal<unknown>(undefined);
/** Why `/healthz` says that nothing can be recorded. */
export const outage = signal<Refusal | undefined>(undefined);

/** Outside the cards, since a restore or an erase removes the card that opened it. */
export const dialog = signal<VNode | null>(null);
export const closeDialog = () => void (dialog.value = null);

export const statusOf = (campaign: string) =>
  overview.value?.campaigns.find(({ id }) => id === campaign);

/** Looks again whenever `campaigns` is read again, and now and then. */
export function useOverview({ hostKey, onChange }: Hosting, campaigns: unknown) {
  useEffect(() => {
    const controller = new AbortController();
    const { signal } = controller;
    const gist = () =>
      String(overview.value?.campaigns.map(({ id, stored, failure }) => [id, stored, !failure]));
    async function look(isFirst = false) {
      if (document.hidden && !isFirst) return;
      request("/healthz", hostKey, { signal }).then(
        () => outage.value = undefined,
        (error) => refusedAs(error, "unavailable") && (outage.value = error),
      );
      try {
        const before = gist();
        overview.value = await request<BackupOverview>("/api/backups", hostKey, { signal });
        overviewError.value = undefined;
        // A failure may mean damage, which the list of campaigns marks.
        if (!isFirst && gist() !== before) await onChange();
      } catch (error) {
        if (!signal.aborted) overviewError.value = error;
      }
    }
    look(true);
    const soon = setTimeout(() => look(), FIRST_LOOK_MS);
    const later = setInterval(() => look(), LOOK_MS);
    return () => {
      controller.abort();
      clearTimeout(soon);
      clearInterval(later);
    };
  }, [hostKey, campaigns]);
}

export const backupWords = strings({
  backups: ["Backups", "Sauvegardes"],
  when: (at: string) => [`${dateOf(at)} at ${timeOf(at)}`, `${dateOf(at)} à ${timeOf(at)}`],
  entries: (count: number) => [
    `${count.toLocaleString("en")} ${count === 1 ? "entry" : "entries"}`,
    `${count.toLocaleString("fr")} ${count > 1 ? "entrées" : "entrée"}`,
  ],
});

export function sizeOf(bytes: number): string {
  const units = ["kilobyte", "megabyte", "gigabyte"];
  const power = units.findLastIndex((_, index) => !index || bytes >= 1024 ** (index + 1));
  const format = { style: "unit", unit: units[power], maximumFractionDigits: 1 } as const;
  return (bytes / 1024 ** (power + 1)).toLocaleString(language.value, format);
}
