import { useEffect, useMemo, useState } from "preact/hooks";
import type { Entry, SeatView, StateView } from "@/generated/protocol.ts";
import type { Table } from "@/live/table.ts";
import { entrySentence } from "@/rolls/sentences.ts";
import { standings } from "@/rolls/standing.ts";
import { recall, remember } from "@/storage.ts";
import { charactersOf } from "@/table/select.ts";
import { Icon } from "@/ui/Icon.tsx";
import { openDialogs, toast } from "@/ui/notices.tsx";
import { Composer } from "./Composer.tsx";
import { type Desk, plan, tab } from "./desk.ts";
import { Dock } from "./Dock.tsx";
import { SheetDialog } from "./editors.tsx";
import { Header } from "./Header.tsx";
import { Prompts } from "./Prompts.tsx";
import { RollView } from "./RollView.tsx";
import { SheetView } from "./SheetView.tsx";
import { TableView } from "./TableView.tsx";
import { t, tabName } from "./words.ts";

const TABS = [["roll", "die"], ["sheet", "person"], ["table", "scroll"]] as const;
const TWO_COLUMNS = matchMedia("(min-width: 56rem)");

function useTwoColumns(): boolean {
  const [wide, setWide] = useState(TWO_COLUMNS.matches);
  useEffect(() => {
    TWO_COLUMNS.onchange = ({ matches }) => setWide(matches);
  }, []);
  return wide;
}

/** What a player must not miss, whichever view is open. */
function alertTo(entry: Entry, table: Table) {
  const isMine = (id: string) => table.state.value!.characters[id]?.owner === table.seat.value?.id;
  if (entry.type === "corruption.changed" && entry.crossed) toast(entrySentence(entry), "error");
  const asked = entry.type === "request.opened" && entry.request.characters.some(isMine);
  // A roll's dialog shows the request itself. Any other only covers it.
  if (asked && openDialogs.value.length > 0 && !plan.value) toast(entrySentence(entry));
  if (asked && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(120);
}

export function Phone({ table, state, seat }: { table: Table; state: StateView; seat: SeatView }) {
  const [picked, setPicked] = useState(() => recall<string>("character"));
  const [creating, setCreating] = useState(false);
  const wide = useTwoColumns();
  useEffect(() => table.onEntry((entry) => alertTo(entry, table)), [table]);

  const entries = table.entries.value;
  const rolls = useMemo(() => standings(entries), [entries]);
  const mine = charactersOf(state).filter(({ owner }) => owner === seat.id);
  const desk: Desk = { table, state, seat, mine, rolls };
  const sheet = mine.find(({ id }) => id === picked) ?? mine.at(0);
  const view = wide && tab.value === "table" ? "roll" : tab.value;

  // The door leaves the name of the character that was asked for.
  const wishKey = `wish.${table.link.campaign}`;
  const wish = recall<string>(wishKey);
  useEffect(() => {
    if (sheet && wish) remember(wishKey, null);
  }, [sheet, wish]);

  function pick(character: string) {
    remember("character", character);
    setPicked(character);
  }

  return (
    <div class="phone">
      <Header desk={desk} sheet={sheet} onPick={pick} onCreate={() => setCreating(true)} />
      <Prompts desk={desk} />
      <main key={view} class="view stack" tabIndex={0}>
        {!sheet && view !== "table" && (
          <div class="panel stack">
            {wish && <p class="caution">{t.taken(wish)}</p>}
            <p>{t.noCharacter}</p>
            <button type="button" class="primary" onClick={() => setCreating(true)}>
              {t.newCharacter}
            </button>
          </div>
        )}
        {view === "roll" && <RollView desk={desk} sheet={sheet} />}
        {view === "sheet" && sheet && <SheetView key={sheet.id} desk={desk} sheet={sheet} />}
        {view === "table" && <TableView desk={desk} sheet={sheet} />}
      </main>
      <Dock key={`dock ${view}`} desk={desk} onlyNew={view !== "roll"} />
      <nav class="tabs" aria-label={t.views}>
        {TABS.filter(([name]) => !wide || name !== "table").map(([name, icon]) => (
          <button
            key={name}
            type="button"
            aria-current={name === view}
            onClick={() => tab.value = name}
          >
            <Icon name={icon} />
            {tabName[name]}
          </button>
        ))}
      </nav>
      {wide && (
        <aside class="view stack" aria-label={tabName.table} tabIndex={0}>
          <TableView desk={desk} sheet={sheet} />
        </aside>
      )}
      <Composer desk={desk} />
      {creating && <SheetDialog desk={desk} onClose={() => setCreating(false)} />}
    </div>
  );
}
