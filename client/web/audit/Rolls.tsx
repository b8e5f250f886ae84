import { useLayoutEffect, useState } from "preact/hooks";
import type { RollsPage } from "@/generated/protocol.ts";
import { LIMITS } from "@/generated/rules.ts";
import { dateOf, fold, strings } from "@/i18n.ts";
import type { RollCardProps } from "@/rolls/RollCard.tsx";
import { Icon } from "@/ui/Icon.tsx";
import { kindName, outcomeName, severityName, visibilityName } from "@/words.ts";
import { adjust, go, place } from "./address.ts";
import { Loaded } from "@/ui/loading.tsx";
import { Earlier, usePages } from "./paging.tsx";
import { Cards, CharacterFilter, Filter, SessionFilter } from "./pieces.tsx";
import { verdictIn } from "./verdictWords.ts";
import { highlightName } from "./words.ts";

const PAGE = 30;
const TYPING_MS = 200;
const SHORTEST_WORD = 4;

const t = strings({
  search: ["Search the rolls", "Chercher dans les jets"],
  searchHint: ["Name, skill, label, outcome…", "Nom, compétence, libellé, issue…"],
  filters: ["Filters", "Filtres"],
  kind: ["Kind", "Type"],
  outcome: ["Outcome", "Issue"],
  visibility: ["Visibility", "Visibilité"],
  highlight: ["Highlights", "Faits marquants"],
  any: ["Any", "Peu importe"],
  instead: ["Filter by:", "Filtrer par :"],
  outcomeIs: ["Outcome:", "Issue :"],
  literally: ["Search as plain words", "Chercher ces mots tels quels"],
  clear: ["Clear the filters", "Effacer les filtres"],
  found: (count: number) => [
    ["No roll found.", "One roll."][count] ?? `${count} rolls, newest first.`,
    ["Aucun jet trouvé.", "Un seul jet."][count] ?? `${count} jets, du plus récent au plus ancien.`,
  ],
  latest: (count: number) => [`The latest ${count} rolls.`, `Les ${count} derniers jets.`],
});

const sideName = strings({
  first: ["The first side wins", "Le premier camp l’emporte"],
  second: ["The second side wins", "Le second camp l’emporte"],
});

function Search() {
  const asked = place.value.q ?? "";
  const [typed, setTyped] = useState(asked);
  // A later effect would let the timer bring back words that a filter has just replaced.
  useLayoutEffect(() => setTyped(asked), [asked]);
  useLayoutEffect(() => {
    const timer = setTimeout(() => adjust({ q: typed || undefined }), TYPING_MS);
    return () => clearTimeout(timer);
  }, [typed]);
  return (
    <div class="search">
      <Icon name="search" />
      <input
        type="search"
        aria-label={t.search}
        placeholder={t.searchHint}
        maxLength={LIMITS.LABEL_LENGTH}
        value={typed}
        onInput={(event) => setTyped(event.currentTarget.value)}
      />
    </div>
  );
}

const filterNames = () => ({
  kind: kindName,
  outcome: { ...outcomeName, ...severityName, ...sideName },
  visibility: visibilityName,
  highlight: highlightName,
});
type FilterName = keyof ReturnType<typeof filterNames>;

/** Offers each filter whose name is being typed. */
function Suggestions({ typed }: { typed: string }) {
  const sought = fold(typed).split(/\s+/).filter((word) => word.length >= SHORTEST_WORD);
  const offers = Object.entries(filterNames()).flatMap(([filter, names]) =>
    Object.entries(names)
      .filter(([, name]) =>
        sought.some((word) => ` ${fold(name)}`.includes(` ${word.replace(/s$/, "")}`))
      )
      .map(([value, name]) => (
        <button
          key={filter + value}
          type="button"
          onClick={() => adjust({ q: undefined, [filter]: value })}
        >
          {name}
        </button>
      ))
  );
  return offers.length === 0 ? null : (
    <div class="cluster" role="group" aria-label={t.instead}>
      <span class="hint" aria-hidden="true">{t.instead}</span>
      {offers}
    </div>
  );
}

function Found({ pages }: { pages: RollsPage[] }) {
  const seen = Object.assign({}, ...pages.map((page) => page.seen)) as RollsPage["seen"] & object;
  const days: { day: string; cards: RollCardProps[] }[] = [];
  for (const roll of pages.flatMap((page) => page.rolls).reverse()) {
    const { at, name, track_name } = seen[roll.id];
    const day = dateOf(at);
    if (days.at(-1)?.day !== day) days.push({ day, cards: [] });
    days.at(-1)!.cards.push({ roll, entry: { at, name, track_name: track_name ?? undefined } });
  }
  return (
    <>
      {days.map(({ day, cards }) => (
        <div key={day} class="stack">
          <h2 class="eyebrow">{day}</h2>
          <Cards cards={cards} />
        </div>
      ))}
    </>
  );
}

export function Rolls() {
  const { q, session, character, kind, outcome, visibility, highlight } = place.value;
  const filters = { session, character, kind, outcome, visibility, highlight };
  const active = Object.values(filters).filter(Boolean).length;
  const [unfolded, setUnfolded] = useState(false);
  const [literal, setLiteral] = useState<string>();
  const verdict = q && q !== literal && !outcome ? verdictIn(q) : undefined;
  const words = verdict?.rest ?? q?.trim();
  const query = { ...filters, ...verdict?.filters, q: words, seen: true, limit: PAGE };
  const pages = usePages<RollsPage>("rolls", query, (page) => page.seen![page.rolls[0].id].entry);
  const count = pages.value?.reduce((sum, page) => sum + page.rolls.length, 0);
  const menu = (name: FilterName) => (
    <Filter name={name} label={t[name]} any={t.any} options={Object.entries(filterNames()[name])} />
  );
  return (
    <div class="stack">
      <div class="search-bar" role="search">
        <Search />
        <button type="button" aria-expanded={unfolded} onClick={() => setUnfolded(!unfolded)}>
          {t.filters} {active > 0 && <b class="caution">{active}</b>}
        </button>
        <div class="filters">
          <SessionFilter />
          <CharacterFilter />
          {menu("kind")}
          {menu("outcome")}
          {menu("visibility")}
          {menu("highlight")}
        </div>
      </div>
      {verdict
        ? (
          <div class="cluster">
            <span>
              {t.outcomeIs} <b>{verdict.name}</b>
            </span>
            <button type="button" onClick={() => setLiteral(q)}>{t.literally}</button>
          </div>
        )
        : q && <Suggestions typed={q} />}
      <div class="labelled">
        <p class="hint" role="status">
          {count !== undefined && (pages.earlier ? t.latest(count) : t.found(count))}
        </p>
        {(active > 0 || q) && (
          <button
            type="button"
            class="quiet"
            onClick={() => go({ view: "rolls" })}
          >
            <Icon name="cross" />
            {t.clear}
          </button>
        )}
      </div>
      <Loaded of={pages}>{(pages) => <Found pages={pages} />}</Loaded>
      <Earlier onClick={pages.earlier} />
    </div>
  );
}
