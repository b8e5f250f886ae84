import type { ComponentChildren } from "preact";
import type { SettingsView } from "@/generated/protocol.ts";
import { DEFAULT_SETTINGS } from "@/generated/rules.ts";
import { strings, translate } from "@/i18n.ts";
import { linkInAddress } from "@/link.ts";
import { Table } from "@/live/table.ts";
import { entriesOf } from "@/rules/sheet.ts";
import { restoreBlank } from "@/ui/blank.ts";
import { Section } from "@/ui/controls.tsx";
import { Icon } from "@/ui/Icon.tsx";
import { mount, Seated } from "@/ui/page.tsx";
import { Masthead } from "@/ui/Masthead.tsx";
import { DamageOdds, TestFormula, TestOdds, WearOdds } from "./odds.tsx";
import { Settings } from "./Settings.tsx";
import { Formulas, Grammar, WhoSees } from "./tables.tsx";
import { type ChapterKey, chapterName, chapters } from "./text.ts";

const t = strings({
  title: ["The rules", "Les règles"],
  contents: ["Contents", "Sommaire"],
  about: [
    "How this table applies Arkadia’s core chapter. It is a reminder, not the book. Where the chapter is silent or can be read two ways, we chose, and say so.",
    "Comment cette table applique le chapitre de base d’Arkadia. C’est un aide-mémoire, pas le livre. Là où le chapitre se tait ou se lit de deux façons, nous avons tranché, et le disons.",
  ],
  ours: ["Our rulings, not the book’s", "Nos arbitrages, pas ceux du livre"],
});

/** The fragment holds the seat's link, so the contents cannot be anchors. */
function goTo(key: ChapterKey) {
  const chapter = document.getElementById(key)!;
  chapter.scrollIntoView();
  chapter.focus({ preventScroll: true });
}

function Rules({ table, settings }: { table?: Table; settings: SettingsView }) {
  const figures: Partial<Record<ChapterKey, ComponentChildren>> = {
    test: <TestOdds settings={settings} />,
    sheet: <Formulas settings={settings} />,
    damage: <DamageOdds />,
    wear: <WearOdds settings={settings} />,
    hidden: <WhoSees />,
    typed: <Grammar />,
    settings: <Settings table={table} settings={settings} />,
  };
  return (
    <div class="leaf rules">
      <Masthead title={t.title} table={table} />
      <nav aria-label={t.contents}>
        {entriesOf(chapterName).map(([key, name]) => (
          <button
            key={key}
            type="button"
            class="quiet"
            onClick={() => goTo(key)}
          >
            {name}
          </button>
        ))}
      </nav>
      <main>
        <p class="lead">{t.about}</p>
        {entriesOf(chapters(settings)).map(([key, { rules, rulings }]) => (
          <div key={key} id={key} class="chapter" tabIndex={-1}>
            <Section title={chapterName[key]}>
              {key === "test" && <TestFormula />}
              {rules.map((rule, index) => <p key={index}>{translate(rule)}</p>)}
              {figures[key]}
              {rulings.length > 0 && (
                <div class="rulings">
                  <h3 class="eyebrow">
                    <Icon name="quill" /> {t.ours}
                  </h3>
                  <ul>
                    {rulings.map((ruling, index) => <li key={index}>{translate(ruling)}</li>)}
                  </ul>
                </div>
              )}
            </Section>
          </div>
        ))}
      </main>
    </div>
  );
}

restoreBlank();
const link = linkInAddress();
const table = link && new Table(link);
mount(
  table
    ? (
      <Seated table={table} announces={false}>
        {(state) => <Rules table={table} settings={state.campaign.settings} />}
      </Seated>
    )
    : <Rules settings={DEFAULT_SETTINGS} />,
);
