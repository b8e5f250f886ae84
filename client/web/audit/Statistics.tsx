import type { DieStats, Stats, Successes } from "@/generated/protocol.ts";
import { listOf, strings } from "@/i18n.ts";
import { labelOf } from "@/rolls/cast.ts";
import { Section } from "@/ui/controls.tsx";
import { Icon } from "@/ui/Icon.tsx";
import { codeName, common } from "@/words.ts";
import { place } from "./address.ts";
import { Histogram } from "./Histogram.tsx";
import { useViewAs } from "./view_as.ts";
import { Loaded, useLoading } from "@/ui/loading.tsx";
import { CharacterFilter, Fact, SessionFilter } from "./pieces.tsx";
import { TickCount, Ticks } from "./Ticks.tsx";
import { figure } from "./words.ts";

const t = strings({
  none: ["The server has thrown no die here yet.", "Le serveur n’a encore lancé aucun dé ici."],
  few: (count: string) => [
    `Nothing unusual so far, but only a gross bias would show in so few dice (${count}).`,
    `Rien d’anormal jusqu’ici, mais seul un biais grossier se verrait sur si peu de dés (${count}).`,
  ],
  fair: (count: string) => [
    `These ${count} dice fell as fair dice do: luck explains all of it.`,
    `Ces ${count} dés sont tombés comme des dés équilibrés : le hasard explique tout.`,
  ],
  unusual: (dice: string) => [
    `Luck is a poor explanation for the ${dice}: fair dice do this about once in a hundred campaigns, or less.`,
    `Le hasard explique mal les résultats (${dice}) : des dés équilibrés font cela environ une campagne sur cent, ou moins.`,
  ],
  server: ["The server’s dice", "Les dés du serveur"],
  band: ["What luck explains", "Ce que le hasard explique"],
  expected: ["An even share", "Une part égale"],
  counted: [
    "Every die that this seat may see is counted, dropped and voided ones too. The band is wide because, among so many faces, a few are bound to look lucky or cursed. Trying filter after filter will end up finding an odd one.",
    "Tous les dés que cette place peut voir sont comptés, même écartés ou annulés. La bande est large parce que, parmi tant de faces, quelques-unes paraîtront forcément bénies ou maudites. À force d’essayer des filtres, on finit par trouver une bizarrerie.",
  ],
  rare: (dice: string) => [`Seldom thrown: ${dice}`, `Rarement lancés : ${dice}`],
  physical: ["Physical dice, apart", "Les dés physiques, à part"],
  onTrust: [
    "People typed these faces in. They say nothing of the server’s dice.",
    "Ces faces ont été saisies à la main. Elles ne disent rien des dés du serveur.",
  ],
  successes: ["Successes against the odds", "Réussites et probabilités"],
  method: [
    "The bar is the share of tests passed, and the mark is what their exact odds predicted. Over a few tests, a wide gap is ordinary.",
    "La barre est la part de tests réussis, et le repère ce que prévoyaient leurs chances exactes. Sur quelques tests, un grand écart est banal.",
  ],
  passed: (successes: string, tests: string, expected: string) => [
    `${successes} of ${tests}; expected ${expected}`,
    `${successes} sur ${tests} ; attendu ${expected}`,
  ],
  leftOut: (count: number) => [
    count === 1 ? "One test is left out:" : `${figure(count)} tests are left out:`,
    count === 1 ? "Un test est laissé de côté :" : `${figure(count)} tests sont laissés de côté :`,
  ],
});

const leftOutName = strings({
  hidden_dc: ["DC not told to this seat", "DC inconnue de cette place"],
  masked: ["Result not shown to this seat", "Résultat inconnu de cette place"],
  physical: ["Physical dice", "Dés physiques"],
  opposed: ["Opposed test, dodge or block", "Opposition, esquive ou blocage"],
  group: ["Against a whole group", "Contre tout un groupe"],
  overruled: ["The GM’s decision", "Décision du MJ"],
  voided: ["Voided", "Annulé"],
});

function LeftOut({ counts }: { counts: Stats["left_out"] }) {
  const reasons = (Object.entries(counts) as [keyof typeof counts, number][])
    .sort(([, a], [, b]) => b - a);
  return reasons.length === 0 ? null : (
    <div class="left-out">
      <p>{t.leftOut(reasons.reduce((sum, [, count]) => sum + count, 0))}</p>
      <dl class="facts">
        {reasons.map(([reason, count]) => (
          <Fact key={reason} name={leftOutName[reason as keyof typeof leftOutName]}>
            {figure(count)}
          </Fact>
        ))}
      </dl>
    </div>
  );
}

function Verdict({ stats: { verdict, dice } }: { stats: Stats }) {
  const count = figure(Object.values(dice).reduce((sum, die) => sum + die.count, 0));
  const odd = Object.keys(dice).filter((sides) => dice[sides].unusual).map((sides) => `D${sides}`);
  const [tone, icon, sentence] = ({
    none: ["neutral", "hourglass", t.none],
    few: ["neutral", "hourglass", t.few(count)],
    fair: ["good", "check", t.fair(count)],
    unusual: ["bad", "warning", t.unusual(listOf(odd))],
  } as const)[verdict];
  return (
    <p class={`finding large ${tone}`} role="status">
      <Icon name={icon} />
      {sentence}
    </p>
  );
}

const thrown = (dice: Record<string, DieStats>) =>
  Object.entries(dice).filter(([, { count }]) => count > 0)
    .sort(([, a], [, b]) => b.count - a.count);

function Histograms({ dice }: { dice: Record<string, DieStats> }) {
  const all = thrown(dice);
  // A die thrown fewer times than it has faces draws no picture worth the room.
  const rare = all.slice(1).filter(([sides, { count, unusual }]) => count < +sides && !unusual);
  const grid = (some: typeof all) => (
    <div class="columns wide">
      {some.map(([sides, stats]) => <Histogram key={sides} sides={+sides} stats={stats} />)}
    </div>
  );
  return (
    <>
      {grid(all.filter((die) => !rare.includes(die)))}
      {rare.length > 0 && (
        <details>
          <summary>{t.rare(listOf(rare.map(([sides]) => `D${sides}`)))}</summary>
          {grid(rare)}
        </details>
      )}
    </>
  );
}

function Score({ name, rows }: { name: string; rows: Successes[] }) {
  const [tests, successes, expected] = (["tests", "successes", "expected"] as const)
    .map((key) => rows.reduce((sum, row) => sum + row[key], 0));
  return (
    <span class="score">
      <b>{name}</b> <small>{t.passed(figure(successes), figure(tests), figure(expected))}</small>
      <span class="gauge" style={{ "--expected": `${100 * expected / tests}%` }}>
        <i style={{ width: `${100 * successes / tests}%` }} />
      </span>
    </span>
  );
}

function Scores({ successes }: { successes: Successes[] }) {
  const { state } = useViewAs();
  const characters = new Map<string | null, Successes[]>();
  for (const row of successes.toSorted((a, b) => b.tests - a.tests)) {
    characters.set(row.character, [...characters.get(row.character) ?? [], row]);
  }
  return (
    <div class="columns">
      {[...characters].map(([id, rows]) => (
        <details key={id} class="scores-of" open={characters.size === 1}>
          <summary>
            <Score
              name={labelOf(state, id, rows[0].character_name ?? common.noCharacter)}
              rows={rows}
            />
          </summary>
          {rows.map((row) => (
            <Score key={row.skill} name={row.skill ? codeName[row.skill] : "D20"} rows={[row]} />
          ))}
        </details>
      ))}
    </div>
  );
}

function Figures({ stats }: { stats: Stats }) {
  return (
    <div class="stack roomy">
      {stats.verdict !== "none" && (
        <Section title={t.server}>
          <p class="legend" aria-hidden="true">
            <span>
              <i class="swatch-band" />
              {t.band}
            </span>
            <span>
              <i class="swatch-expected" />
              {t.expected}
            </span>
          </p>
          <Histograms dice={stats.dice} />
          <p class="hint prose">{t.counted}</p>
        </Section>
      )}
      <Ticks />
      {stats.successes.length + Object.keys(stats.left_out).length > 0 && (
        <Section title={t.successes}>
          {stats.successes.length > 0 && <p class="hint prose">{t.method}</p>}
          <Scores successes={stats.successes} />
          <LeftOut counts={stats.left_out} />
        </Section>
      )}
      {thrown(stats.physical).length > 0 && (
        <Section title={t.physical}>
          <p class="hint">{t.onTrust}</p>
          <Histograms dice={stats.physical} />
        </Section>
      )}
    </div>
  );
}

export function Statistics() {
  const { ask } = useViewAs();
  const { session, character } = place.value;
  const stats = useLoading(
    (signal) => ask<Stats>("stats", { session, character }, signal),
    [ask, session, character],
  );
  return (
    <div class="stack">
      <div class="verdict-bar">
        <div class="stack">
          {stats.value && <Verdict stats={stats.value} />}
          <TickCount />
        </div>
        <div class="filters">
          <SessionFilter />
          <CharacterFilter />
        </div>
      </div>
      <Loaded of={stats}>{(stats) => <Figures stats={stats} />}</Loaded>
    </div>
  );
}
