/** A link carries its campaign and token in the fragment, which no server or log ever sees. */
import { recall, remember } from "./storage.ts";

export interface Link {
  campaign: string;
  token: string;
}

/** Whatever comes before its fragment. */
export function linkIn(text: string): Link | undefined {
  const parts = /^[^#]*#([\w-]+)\.([\w-]+)$/.exec(text.trim());
  return parts ? { campaign: parts[1], token: parts[2] } : undefined;
}

export const linkInAddress = (): Link | undefined => linkIn(location.hash);

export const lastLink = (page: "play" | "gm"): Link | undefined => recall(`link.${page}`);

/** The address's link, else the last one opened on this same page. No page reads another's. */
export function rememberedLink(page: "play" | "gm"): Link | undefined {
  const link = linkInAddress();
  if (link) remember(`link.${page}`, link);
  return location.hash ? link : lastLink(page);
}

export const pageAddress = (page: string, link: Link): string =>
  `/${page}#${link.campaign}.${link.token}`;
