import type { ComponentChildren } from "preact";
import type { Entry, StateView } from "@/generated/protocol.ts";
import { strings } from "@/i18n.ts";
import { entrySentence } from "@/rolls/sentences.ts";
import { isRollEntry } from "@/rolls/standing.ts";
import { IconButton } from "@/ui/controls.tsx";
import { seatName } from "@/words.ts";
import { go, place } from "./address.ts";
import { useViewAs } from "./view_as.ts";
import { openRoll } from "./pieces.tsx";
import { words } from "./words.ts";

const t = strings({
  gone: ["a seat since withdrawn", "une place retirée depuis"],
  host: ["the host", "l’hôte"],
  cause: ["The roll behind it", "Le jet qui en est la cause"],
});

export const senderName = (state: StateView, seat: string | null): string =>
  !seat ? t.host : seat in state.seats ? seatName(state.seats[seat]) : t.gone;

interface Props {
  entries: Entry[];
  /** Shows an entry as more than its sentence. */
  card?(entry: Entry): ComponentChildren;
}

/** Entries one after another: what, when, by whom, and the way to that moment. */
export function EntryList({ entries, card }: Props) {
  const { state } = useViewAs();
  return (
    <ol class="entry-list">
      {entries.map((entry) => {
        const shown = card?.(entry);
        const roll = isRollEntry(entry)
          ? entry.roll.id
          : entry.type === "harm.changed" && entry.cause;
        return (
          <li key={entry.id}>
            <div>
              {shown || <p>{entrySentence(entry, state, entries)}</p>}
              {isRollEntry(entry) && entry.note && <p class="roll-note">{entry.note}</p>}
              <p class="hint">{words.when(entry.at)} · {senderName(state, entry.seat)}</p>
            </div>
            {roll && !shown && roll !== place.value.roll && (
              <IconButton
                icon="die"
                label={t.cause}
                onClick={() => openRoll(roll)}
              />
            )}
            <IconButton
              icon="play"
              label={words.replayHere}
              onClick={() => go({ view: "replay", at: entry.id })}
            />
          </li>
        );
      })}
    </ol>
  );
}
