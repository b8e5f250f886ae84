/** The header of the chronicle and of the rules page. */
import type { ComponentChildren } from "preact";
import { strings } from "../i18n.ts";
import { pageAddress } from "../link.ts";
import type { Table } from "../live/table.ts";
import { LanguageSwitch } from "./controls.tsx";
import { Icon } from "./Icon.tsx";

const t = strings({
  back: ["Back to the table", "Retour à la table"],
  home: ["Home", "Accueil"],
});

export const SEAT_PAGES = { gm: "gm", player: "play", display: "display" };

interface Props {
  title: string;
  table?: Table;
  children?: ComponentChildren;
}

export function Masthead({ title, table, children }: Props) {
  const seat = table?.seat.value;
  return (
    <header class="masthead">
      <a class="button quiet" href={seat ? pageAddress(SEAT_PAGES[seat.role], table.link) : "/"}>
        <Icon name="left" />
        <span>{seat ? t.back : t.home}</span>
      </a>
      <div class="masthead-title">
        <p class="eyebrow">{table?.state.value?.campaign.name ?? "Arkadia"}</p>
        <h1>{title}</h1>
      </div>
      {children}
      <LanguageSwitch />
    </header>
  );
}
