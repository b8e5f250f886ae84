/** The host key, and the GM links that this browser keeps. */
import type { CampaignEdit, SeatLink } from "@/generated/protocol.ts";
import { api, refusedAs } from "@/http.ts";
import { lastLink, type Link } from "@/link.ts";
import { randomHex } from "@/proof/hashes.ts";
import { recall, remember } from "@/storage.ts";

/** Takes the key alone, or the whole link that the terminal printed. */
export function keyIn(text: string): string {
  const encoded = /^(?:https?:\/\/[^#]*)?#(.*)$/.exec(text.trim())?.[1];
  try {
    return encoded === undefined ? text.trim() : decodeURIComponent(encoded);
  } catch {
    return encoded!;
  }
}

export const keep = (link: Link) => remember(`gm.${link.campaign}`, link);

/** Gives it back if it opens the campaign as GM. */
export async function keepIfGm(campaign: string, link?: Link): Promise<Link | undefined> {
  if (link?.campaign !== campaign) return;
  try {
    await api(link, "lobby");
    keep(link);
    return link;
  } catch (error) {
    if (!refusedAs(error, "unauthenticated") && !refusedAs(error, "forbidden")) throw error;
  }
}

/** A link of this browser's that still opens the campaign as GM. */
export const keptLink = async (campaign: string): Promise<Link | undefined> =>
  await keepIfGm(campaign, recall<Link>(`gm.${campaign}`)) ?? keepIfGm(campaign, lastLink("gm"));

/** Cuts off the seat's old link. */
export async function newLink(hostKey: string, campaign: string, seat: string): Promise<Link> {
  const host = { campaign, token: hostKey };
  const { token } = await api<SeatLink>(host, `seats/${seat}/link`, { method: "POST" });
  keep({ campaign, token });
  return { campaign, token };
}

export function setArchived(link: Link, archived: boolean): Promise<unknown> {
  const body: CampaignEdit = { id: randomHex(), type: "campaign.edit", archived };
  return api(link, "commands", { body });
}
