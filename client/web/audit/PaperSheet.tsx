/** A sheet on one page, A4 or Letter. Its layout tightens, and its text shrinks, to fit. */
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type * as P from "@/generated/protocol.ts";
import { DERIVED, ROLLABLE, SECOND_NAME, SKILL_GROUPS } from "@/generated/rules.ts";
import { numeral, signed, strings } from "@/i18n.ts";
import { Portrait } from "@/pictures/Picture.tsx";
import { entriesOf, valueOf } from "@/rules/sheet.ts";
import { sheetWords } from "@/sheet/words.ts";
import { SEVERITIES } from "@/table/Harm.tsx";
import { seatLabel, tracksOf } from "@/table/select.ts";
import {
  codeName,
  common,
  dieName,
  groupName,
  kindName,
  severityName,
  spellFigure,
  weaponName,
} from "@/words.ts";

const t = strings({
  tests: ["Derived tests", "Tests dérivés"],
  fixed: ["Defences and values", "Défenses et valeurs"],
  notes: ["Notes", "Notes"],
});

const LARGEST_PT = 11;
const SMALLEST_PT = 2;
const PRECISION_PT = 0.15;
/** The layouts of paper.css, each with the size under which the next one reads better. */
const LAYOUTS = { plain: 9, dense: 6.5, "dense run-in": SMALLEST_PT };

type Line = [label: string, figure: string];

function Lines({ title, lines }: { title: string; lines?: Line[] }) {
  return !lines?.length ? null : (
    <section>
      <h3>{title}</h3>
      <dl>
        {lines.map(([label, figure], place) => (
          <div key={place}>
            <dt>{label}</dt>
            <dd>{figure}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}

/** Takes the first layout that fits, at the largest size that does. */
function fit(paper: HTMLElement) {
  function fitsAt(size: number) {
    paper.style.fontSize = `${size}pt`;
    return paper.scrollHeight <= paper.clientHeight;
  }
  for (const [layout, smallest] of Object.entries(LAYOUTS)) {
    paper.className = `paper ${layout}`;
    if (!fitsAt(smallest)) continue;
    if (fitsAt(LARGEST_PT)) return;
    let [fits, spills] = [smallest, LARGEST_PT];
    while (spills - fits > PRECISION_PT) {
      const size = (fits + spills) / 2;
      if (fitsAt(size)) fits = size;
      else spills = size;
    }
    return void fitsAt(fits);
  }
}

function Page({ children }: { children: ComponentChildren }) {
  const page = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const again = () => page.current && fit(page.current);
    again();
    if (document.fonts.status === "loading") document.fonts.ready.then(again);
  });
  return <article ref={page} class="paper">{children}</article>;
}

function traitLine({ label, value, skills, always }: P.TraitView): Line {
  const scope = [...skills.map((code) => codeName[code]), ...always ? [] : [sheetWords.optional]];
  return [scope.length ? `${label} (${scope.join(", ")})` : label, signed(value)];
}

interface Props {
  sheet: P.CharacterView;
  state: P.StateView;
  /** Paper is often handed to a player, so the GM's secrets are on it only on request. */
  secrets: boolean;
}

export function PaperSheet({ sheet, state, secrets }: Props) {
  const values = (codes: P.Code[], write: (value: number) => string) =>
    codes.map((code): Line => [codeName[code], write(valueOf(sheet, code))]);
  const rolled = DERIVED.filter((code) => ROLLABLE.some((each) => each === code));
  const fixed = DERIVED.filter((code) =>
    !rolled.includes(code) && code !== SECOND_NAME.SEUIL_CORRUPTION
  );
  const tracks = tracksOf(state).filter(({ character, masked, visibility }) =>
    character === sheet.id && !masked && (secrets || ["public", "private"].includes(visibility))
  );
  const count = (value = 0) => value ? numeral(value) : ""; // a blank, for the pencil
  return (
    <Page>
      <header>
        <Portrait of={sheet} />
        <div>
          <h2>{sheet.name}</h2>
          <p>
            {[secrets && sheet.true_name, seatLabel(state, sheet.owner), state.campaign.name]
              .filter(Boolean).join(" · ")}
          </p>
        </div>
      </header>
      <div class="thirds">
        {entriesOf(SKILL_GROUPS).map(([group, codes]) => (
          <Lines key={group} title={groupName[group]} lines={values(codes, signed)} />
        ))}
        <Lines title={t.tests} lines={values(rolled, signed)} />
        <Lines title={t.fixed} lines={values(fixed, numeral)} />
        <div>
          <Lines
            title={common.harm}
            lines={SEVERITIES.map((each) => [severityName[each], count(sheet.harm[each])])}
          />
          <Lines
            title={common.corruption}
            lines={(["temporary", "permanent"] as const).map((
              each,
            ) => [common[each], count(sheet.corruption?.[each])])}
          />
        </div>
      </div>
      <div class="lists">
        <Lines
          title={sheetWords.weapons}
          lines={sheet.weapons?.map(({ name, skill, die }) => [
            `${weaponName(name)} (${codeName[skill]})`,
            `${signed(valueOf(sheet, skill))}, ${dieName(die)}`,
          ])}
        />
        <Lines
          title={sheetWords.spells}
          lines={sheet.spells?.map((spell) => [spell.name, spellFigure(spell)])}
        />
        <Lines title={sheetWords.talents} lines={sheet.talents?.map(traitLine)} />
        <Lines title={sheetWords.conditions} lines={sheet.conditions?.map(traitLine)} />
        <Lines
          title={sheetWords.counters}
          lines={sheet.counters?.map(({ name, value }) => [name, numeral(value)])}
        />
        <Lines
          title={kindName.wear}
          lines={tracks.map(({ name, die = 0 }) => [name, dieName(die)])}
        />
      </div>
      <section class="paper-notes">
        <h3>{t.notes}</h3>
        <p>{secrets && sheet.gm_notes?.replace(/\n\s*\n/g, "\n")}</p>
      </section>
    </Page>
  );
}
