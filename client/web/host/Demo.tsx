import { useState } from "preact/hooks";
import type { CampaignSummary, DemoCreated, DemoSeat } from "@/generated/protocol.ts";
import { request } from "@/http.ts";
import { strings } from "@/i18n.ts";
import { type Link, pageAddress } from "@/link.ts";
import { recall, remember } from "@/storage.ts";
import { Section } from "@/ui/controls.tsx";
import { Icon } from "@/ui/Icon.tsx";
import { attempt } from "@/ui/notices.tsx";
import { roleName } from "@/words.ts";
import { SEAT_PAGES } from "@/ui/Masthead.tsx";
import { keep } from "./access.ts";
import type { Hosting } from "./backups.ts";

const t = strings({
  title: ["The demo", "La démo"],
  pitch: [
    "A short evening already played, with its sheets, a fight and a few secrets. Look at it from each seat.",
    "Une courte soirée déjà jouée, avec ses fiches, un combat et quelques secrets. Regardez-la depuis chaque place.",
  ],
  start: ["Try the demo", "Essayer la démo"],
  playing: ["Rolling the dice…", "Les dés roulent…"],
  sideBySide: [
    "Each opens in a new tab. Put two side by side, and roll.",
    "Chacun s’ouvre dans un nouvel onglet. Mettez-en deux côte à côte, et lancez un dé.",
  ],
  gm: ["The console", "La console"],
  player: ["A player’s phone", "Un téléphone"],
  display: ["What the TV shows", "La télé de la table"],
});

const ICONS = { gm: "crown", player: "person", display: "public" } as const;

function SeatLink({ campaign, seat }: { campaign: string; seat: DemoSeat }) {
  const { role, name, token } = seat;
  // The GM's link may have been renewed since.
  const link = role === "gm" && recall<Link>(`gm.${campaign}`) || { campaign, token };
  return (
    <a class="button demo-seat" href={pageAddress(SEAT_PAGES[role], link)} target="_blank">
      <Icon name={ICONS[role]} />
      <span>
        <b>{role === "player" ? name : roleName[role]}</b> <small>{t[role]}</small>
      </span>
    </a>
  );
}

interface Props extends Hosting {
  campaigns: CampaignSummary[];
}

export function Demo({ hostKey, campaigns, onChange }: Props) {
  const [busy, setBusy] = useState(false);
  const demo = recall<DemoCreated>("demo");
  const inPlay = campaigns.some(({ id, archived }) => id === demo?.campaign && !archived);
  async function play() {
    const made = await request<DemoCreated>("/api/demo?reuse=true", hostKey, { method: "POST" });
    remember("demo", made);
    keep({ campaign: made.campaign, token: made.seats[0].token });
    await onChange();
  }
  async function start() {
    setBusy(true);
    await attempt(play());
    setBusy(false);
  }
  return (
    <Section title={t.title}>
      <p class="hint" role="status">{inPlay ? t.sideBySide : t.pitch}</p>
      {demo && inPlay
        ? (
          <ul class="demo-seats">
            {demo.seats.map((seat) => (
              <li key={seat.seat}>
                <SeatLink campaign={demo.campaign} seat={seat} />
              </li>
            ))}
          </ul>
        )
        : (
          <button type="button" disabled={busy} onClick={start}>
            <Icon name="play" />
            {busy ? t.playing : t.start}
          </button>
        )}
    </Section>
  );
}
