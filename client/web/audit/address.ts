/**
 * Where the reader is. The address says so and holds no token, so it can be shared or bookmarked:
 * whoever opens it reads from their own seat.
 */
import { batch, signal } from "@preact/signals";
import { type Link, linkInAddress } from "@/link.ts";
import { recall, remember } from "@/storage.ts";

const FIELDS = [
  "campaign",
  "view",
  "as",
  "session",
  "character",
  "q",
  "kind",
  "outcome",
  "visibility",
  "highlight",
  "roll",
  "why",
  "at",
] as const;

export type Place = Partial<Record<typeof FIELDS[number], string>>;

function placeInAddress(): Place {
  const search = new URLSearchParams(location.search);
  return Object.fromEntries(FIELDS.map((name) => [name, search.get(name) || undefined]));
}

export function addressOf(place: Place): string {
  const given = FIELDS.flatMap((name) => place[name] ? [[name, place[name]]] : []);
  return `/audit?${new URLSearchParams(given)}`;
}

export const place = signal(placeInAddress());
/** Counts the moves by `go`, Back and Forward, which a view that writes its own place must follow. */
export const jumps = signal(0);

function jump(to: Place) {
  batch(() => {
    place.value = to;
    jumps.value++;
  });
}
addEventListener("popstate", () => jump(placeInAddress()));

/** The tab's own link rides in its history, so two tabs on two seats survive a reload. */
let seated: Link | undefined;

/** Another view, which Back returns from. */
export function go(to: Place) {
  const { campaign, as } = place.value;
  jump({ campaign, as, ...to });
  history.pushState(seated, "", addressOf(place.value));
}

/** The same view, with another filter or moment. */
export function adjust(change: Place) {
  place.value = { ...place.value, ...change };
  try {
    history.replaceState(seated, "", addressOf(place.value));
  } catch {
    // Safari refuses more than 100 changes in 10 s. The next one catches up.
  }
}

/** The link in the address, else this tab's, else one that this device holds for the campaign. */
export function takeLink(): Link | undefined {
  const { campaign } = place.value;
  const given = linkInAddress();
  if (given) remember("link.audit", given);
  const held = ["link.play", `gm.${campaign}`, "link.gm", "link.audit"].map(recall<Link>);
  seated = given ??
    [history.state as Link | null, ...held].find((link) => link && link.campaign === campaign) ??
    undefined;
  if (seated) adjust({ campaign: seated.campaign });
  return seated;
}
