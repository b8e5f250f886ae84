import { signal } from "@preact/signals";

/** Counts this page's connections. What was read before the last may be of a server since restarted. */
export const welcomes = signal(0);
