/** Whether the GM has hidden their secrets. On any other seat's page, it stays false. */
import { signal } from "@preact/signals";
import { recall, remember } from "../storage.ts";

export const blanked = signal(false);

export function restoreBlank() {
  blanked.value = recall<boolean>("gm.blanked") ?? false;
}

export function toggleBlank() {
  blanked.value = !blanked.value;
  remember("gm.blanked", blanked.value);
}
