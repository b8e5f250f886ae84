import { signal } from "@preact/signals";

/** Counts this seat's reconnections. Reload on each one, since the server may have restarted. */
export const welcomes = signal(0);
