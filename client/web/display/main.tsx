import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { DiceTray } from "@/dice/DiceTray.tsx";
import { useLanded } from "@/dice/landing.ts";
import type { SeatView } from "@/generated/protocol.ts";
import { strings } from "@/i18n.ts";
import { linkInAddress } from "@/link.ts";
import { useInvitationOf } from "@/live/invitation.ts";
import { Table } from "@/live/table.ts";
import { HeadWords } from "@/proof/HeadWords.tsx";
import { isRollEntry } from "@/rolls/standing.ts";
import { TvSound } from "@/sound/TvSound.tsx";
import { isInterlude, useLastTime } from "@/story/lastTime.tsx";
import { Board } from "@/table/Board.tsx";
import { Overlay } from "@/table/Overlay.tsx";
import { overlayIn } from "@/table/overlayChoice.ts";
import { classes } from "@/ui/classes.ts";
import { LanguageSwitch } from "@/ui/controls.tsx";
import { mount, NoLink, Seated, Splash } from "@/ui/page.tsx";
import { Qr } from "@/ui/Qr.tsx";
import { useMedia } from "@/ui/useMedia.ts";
import { keepAwake } from "./keepAwake.ts";
import { pairedLink, Pairing, unpair, UnpairButton } from "./Pairing.tsx";

const t = strings({
  join: ["Join the table", "Rejoindre la table"],
  scan: ["Scan with your phone", "Scannez avec votre téléphone"],
  code: ["QR code to join the table", "Code QR pour rejoindre la table"],
  localOnly: [
    "No phone can join yet. See “Let phones in”, on the host’s page.",
    "Aucun téléphone ne peut encore entrer. Voyez « Accueillir les téléphones », sur la page de l’hôte.",
  ],
  wrongSeat: ["This is not a display’s link", "Ce lien n’est pas celui d’un écran"],
  wouldLeak: [
    "It would show the room what only its owner may see. The GM’s console gives a link for the display.",
    "Il montrerait à la salle ce que seul son propriétaire peut voir. La console du MJ fournit un lien pour l’écran.",
  ],
});

const onTv = location.pathname === "/tv";
const overlay = overlayIn(location.search);

function JoinCode({ table }: { table: Table }) {
  const invitation = useInvitationOf(table.link).value;
  if (!invitation) return null;
  if (invitation.local_only) return <p class="invitation hint">{t.localOnly}</p>;
  const played = table.entries.value.some(isRollEntry);
  const underWay = played && table.state.value?.campaign.session;
  return (
    <div class={classes("invitation", !played && "roomy", underWay && "slight")}>
      <Qr text={invitation.link} label={t.code} />
      <p>
        <b>{t.join}</b> {t.scan}
      </p>
    </div>
  );
}

function Screen({ table, seat }: { table: Table; seat: SeatView }) {
  const landed = useLanded(table);
  const upright = useMedia("(max-aspect-ratio: 5/4)");
  useLayoutEffect(() => {
    const { classList } = document.documentElement;
    classList.toggle("see-through", !!overlay && seat.role === "display");
    return () => classList.remove("see-through");
  }, []);
  const lastTime = useLastTime(table, !overlay && isInterlude(table.entries.value));
  if (seat.role !== "display") {
    return (
      <Splash title={t.wrongSeat}>
        <p>{t.wouldLeak}</p>
      </Splash>
    );
  }
  const board = { ...landed, tray: <DiceTray view={table} /> };
  return (
    <main class="screen">
      {overlay
        ? <Overlay {...board} choice={overlay} />
        : (
          <Board {...board} lastTime={lastTime} upright={upright}>
            <JoinCode table={table} />
          </Board>
        )}
      <TvSound view={table} overlay={!!overlay} />
      {!overlay && <HeadWords head={table.heads.current.value} bare />}
      {!overlay && <LanguageSwitch />}
      {onTv && <UnpairButton />}
    </main>
  );
}

function Page() {
  const [link, setLink] = useState(onTv ? pairedLink : linkInAddress);
  const table = useMemo(() => link && new Table(link), [link]);
  const dismissed = onTv && table?.status.value === "revoked";
  useLayoutEffect(() => {
    if (dismissed) unpair();
  }, [dismissed]);
  if (!table) return onTv ? <Pairing onPaired={setLink} /> : <NoLink />;
  return (
    <Seated table={table}>
      {(_, seat) => <Screen table={table} seat={seat} />}
    </Seated>
  );
}

mount(<Page />);
keepAwake();
