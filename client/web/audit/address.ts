/**
 * Where the reader is. The address says so and holds no token, so it can be shared or bookmarked:
 * whoever opens it reads from their own seat.
 */
import { batch, signal } from "@preact/signals";
import { type Link, linkInAddress } from "@/link.ts";
import { recall, remember } from "@/storage.ts";
import { listPosition } from "./list_position.ts";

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

/**
 * Whom this tab looks as. Only `lookAs` changes it: Back, a reload or a link must never put more
 * secrets on a screen that is being shown to a player.
 */
function keptViewpoint(campaign?: string): string | undefined {
  try {
    return sessionStorage.getItem(`arkadia.as.${campaign}`) || undefined;
  } catch {
    return undefined; // the browser refuses storage: the address still holds it
  }
}

function keepViewpoint({ campaign, as = "" }: Place) {
  try {
    sessionStorage.setItem(`arkadia.as.${campaign}`, as);
  } catch {
    // As above.
  }
}

/** What was open may be something that the new viewpoint never saw. */
const seenAs = (from: Place, as?: string): Place =>
  from.as === as ? from : { ...from, as, character: undefined, roll: undefined, why: undefined };

export const place = signal(placeInAddress());
/** Counts the moves by `go`, Back and Forward, which a view that writes its own place must follow. */
export const jumps = signal(0);

function jump(to: Place) {
  batch(() => {
    place.value = to;
    jumps.value++;
  });
}

addEventListener("popstate", () => {
  jump(seenAs(placeInAddress(), place.value.as));
  adjust({});
});

// A page that the browser kept frozen would come back under the viewpoint that it had then.
addEventListener("pagehide", ({ persisted }) => document.body.hidden = persisted);
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

/** The tab's own link is kept in its history, so two tabs on two seats survive a reload. */
let tabLink: Link | undefined;

/** Another view, which Back returns from. */
export function go(to: Place) {
  const { campaign, as } = place.value;
  replaceEntry({ list: listPosition() });
  jump({ campaign, as, ...to });
  history.pushState({ link: tabLink }, "", addressOf(place.value));
}

/** The same view, with another filter or moment. */
export function adjust(change: Place) {
  place.value = { ...place.value, ...change };
  replaceEntry();
}

function replaceEntry(change = {}) {
  try {
    history.replaceState(
      { ...history.state, link: tabLink, ...change },
      "",
      addressOf(place.value),
    );
  } catch {
    // Safari refuses more than 100 changes in 10 s. The next one catches up.
  }
}

export function lookAs(as?: string) {
  adjust(seenAs(place.value, as));
  keepViewpoint(place.value);
}

/** The link in the address, else this tab's, else one that this device holds for the campaign. */
export function takeLink(): Link | undefined {
  const { campaign } = place.value;
  const given = linkInAddress();
  if (given) remember("link.audit", given);
  const held = ["link.play", `gm.${campaign}`, "link.gm", "link.audit"].map(recall<Link>);
  tabLink = given ??
    [history.state?.link as Link | undefined, ...held].find((link) =>
      link && link.campaign === campaign
    ) ??
    undefined;
  if (tabLink) {
    adjust({ campaign: tabLink.campaign });
    lookAs(keptViewpoint(tabLink.campaign) ?? place.value.as);
  }
  return tabLink;
}
