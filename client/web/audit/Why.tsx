/** "Why is my sword a D6?", and the same of wounds and corruption. */
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type * as P from "@/generated/protocol.ts";
import { DICE } from "@/generated/rules.ts";
import { strings } from "@/i18n.ts";
import { cardOf } from "@/rolls/RollCard.tsx";
import { standings } from "@/rolls/standing.ts";
import { Harm } from "@/table/Harm.tsx";
import { byName, characterLabel } from "@/table/select.ts";
import { Track } from "@/table/Track.tsx";
import { Section } from "@/ui/controls.tsx";
import { Dialog } from "@/ui/Dialog.tsx";
import { Icon } from "@/ui/Icon.tsx";
import { common, gameWords, outcomeName, severityName } from "@/words.ts";
import { adjust, go } from "./address.ts";
import { EntryList } from "./EntryList.tsx";
import { useViewAs } from "./view_as.ts";
import { Loaded } from "@/ui/loading.tsx";
import { Earlier, usePages } from "./paging.tsx";
import { RollLink } from "./pieces.tsx";
import { countScale, type Scale, StepChart } from "./StepChart.tsx";

const PAGE = 100;

const t = strings({
  lead: [
    "Pick a die, a wound or a corruption, to see everything that made it what it is.",
    "Choisissez un dé, une blessure ou une corruption, pour voir tout ce qui l’a mené là.",
  ],
  empty: ["There is no character and no track yet.", "Il n’y a encore ni personnage ni jauge."],
  shared: ["The table’s tracks", "Les jauges de la table"],
  archives: ["Archived", "Aux archives"],
  whyDie: (name: string, die: number) => [
    `${name}: why a D${die}?`,
    `${name} : pourquoi un D${die} ?`,
  ],
  whySpent: (
    name: string,
  ) => [`${name}: why spent?`, `${name} : pourquoi la jauge est-elle épuisée ?`],
  withstood: (count: number) => [
    `Also show the tests that it withstood (${count})`,
    `Montrer aussi les tests sans usure (${count})`,
  ],
  nothing: ["Nothing has changed it yet.", "Rien n’y a encore touché."],
});

const LADDER = [0, ...DICE];
const DIE_SCALE: Scale = {
  levels: LADDER,
  height: (die) => LADDER.indexOf(die) / DICE.length,
  name: (die) => die ? `D${die}` : outcomeName.spent,
};

export function Corruption({ corruption }: { corruption: P.CorruptionView }) {
  return (
    <span>
      {common.temporary} <b>{corruption.temporary}</b> · {common.permanent}{" "}
      <b>{corruption.permanent}</b>
    </span>
  );
}

interface Question {
  title: string;
  now: ComponentChildren;
  series: Record<string, string>;
}

function questionOf(state: P.StateView, topic: string, subject: string): Question | undefined {
  const [track, character] = [state.tracks[subject], state.characters[subject]];
  if (topic === "track" && track) {
    const { name, die } = track;
    const title = die ? t.whyDie(name, die) : die === 0 ? t.whySpent(name) : name;
    return { title, now: <Track track={track} state={state} />, series: { die: common.die } };
  }
  const title = (what: string) =>
    gameWords.about(characterLabel(state, subject)!, what.toLowerCase());
  if (topic === "harm" && character) {
    const now = <Harm harm={character.harm} named />;
    return { title: title(common.harm), now, series: severityName };
  }
  if (topic === "corruption" && character?.corruption) {
    const now = <Corruption corruption={character.corruption} />;
    return {
      title: title(common.corruption),
      now,
      series: { temporary: common.temporary, permanent: common.permanent },
    };
  }
}

const held = (entry: P.Entry) =>
  entry.type === "roll.made" && !entry.roll.masked && entry.roll.outcome === "holds";

function Causes({ pages, series }: { pages: P.History[]; series: Question["series"] }) {
  const [everything, setEverything] = useState(false);
  const entries = pages.flatMap((page) => page.entries);
  const points = pages.flatMap((page) => page.points);
  const rolls = standings(entries);
  const withstood = entries.filter(held).length;
  const scale = "die" in series ? DIE_SCALE : countScale(points);
  if (entries.length === 0) return <p class="empty">{t.nothing}</p>;
  return (
    <>
      {points.length > 0 && <StepChart points={points} series={series} scale={scale} />}
      {withstood > 0 && (
        <label>
          <input type="checkbox" checked={everything} onChange={() => setEverything(!everything)} />
          {t.withstood(withstood)}
        </label>
      )}
      <EntryList
        entries={entries.filter((entry) => everything || !held(entry)).reverse()}
        card={(entry) =>
          entry.type === "roll.made" && <RollLink {...cardOf(rolls.get(entry.roll.id)!)} />}
      />
    </>
  );
}

function Answer({ route, question }: { route: string; question: Question }) {
  const pages = usePages<P.History>(route, { limit: PAGE }, (page) => page.entries[0].id);
  return (
    <Dialog title={question.title} onClose={() => adjust({ why: undefined })}>
      <div class="stack">
        <p>{question.now}</p>
        <Loaded of={pages}>{(pages) => <Causes pages={pages} series={question.series} />}</Loaded>
        <Earlier onClick={pages.earlier} />
      </div>
    </Dialog>
  );
}

/** `why` is a topic and an id: "track.ID". */
export function WhyDialog({ why }: { why: string }) {
  const [topic, subject] = why.split(".");
  const question = questionOf(useViewAs().state, topic, subject);
  return question ? <Answer route={`history/${topic}/${subject}`} question={question} /> : null;
}

function Subject(props: { topic: P.HistoryTopic; id: string; children: ComponentChildren }) {
  const why = `${props.topic}.${props.id}`;
  return (
    <button type="button" class="subject" onClick={() => go({ view: "why", why })}>
      {props.children}
      <Icon name="right" />
    </button>
  );
}

function Subjects({ character, tracks }: { character?: P.CharacterView; tracks: P.TrackView[] }) {
  const { state } = useViewAs();
  return (
    <Section title={characterLabel(state, character?.id) ?? t.shared}>
      {tracks.map((track) => (
        <Subject key={track.id} topic="track" id={track.id}>
          <Track track={track} />
        </Subject>
      ))}
      {character && (
        <Subject topic="harm" id={character.id}>
          <span class="track-text">
            <b>{common.harm}</b> <Harm harm={character.harm} named />
          </span>
        </Subject>
      )}
      {character?.corruption && (
        <Subject topic="corruption" id={character.id}>
          <span class="track-text">
            <b>{common.corruption}</b> <Corruption corruption={character.corruption} />
          </span>
        </Subject>
      )}
    </Section>
  );
}

export function Why() {
  const { state, table, as } = useViewAs();
  const me = as ?? table.seat.value?.id;
  const rank = ({ owner, party }: P.CharacterView) => owner === me ? 0 : party ? 2 : 3;
  const tracks = Object.values(state.tracks).sort((a, b) => +a.archived - +b.archived);
  const tracksOf = (id: string | null) => tracks.filter(({ character }) => character === id);
  const groups = [
    ...Object.values(state.characters).map((character) => ({ character, rank: rank(character) })),
    ...tracksOf(null).length ? [{ character: undefined, rank: 1 }] : [],
  ].sort((a, b) => a.rank - b.rank || byName(a.character!, b.character!));
  const grid = (archived: boolean) => (
    <div class="columns">
      {groups.filter(({ character }) => !!character?.archived === archived).map(({ character }) => (
        <Subjects
          key={character?.id}
          character={character}
          tracks={tracksOf(character?.id ?? null)}
        />
      ))}
    </div>
  );
  return (
    <div class="stack">
      <p class="lead">{groups.length ? t.lead : t.empty}</p>
      {grid(false)}
      {groups.some(({ character }) => character?.archived) && (
        <details>
          <summary>{t.archives}</summary>
          {grid(true)}
        </details>
      )}
    </div>
  );
}
