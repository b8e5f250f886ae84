import type * as P from "@/generated/protocol.ts";
import { strings } from "@/i18n.ts";
import { entriesOf } from "@/rules/sheet.ts";
import { visibilityName } from "@/words.ts";
import { chosenVisibility } from "../table.ts";

const t = strings({ label: ["Who sees your next roll", "Qui voit votre prochain jet"] });

/** The desk's choice of visibility, in little room, for the places that roll away from the desk. */
export function NextVisibility() {
  return (
    <select
      class={`next-visibility ${chosenVisibility.value}`}
      aria-label={t.label}
      title={t.label}
      value={chosenVisibility.value}
      onChange={(event) => chosenVisibility.value = event.currentTarget.value as P.Visibility}
    >
      {entriesOf(visibilityName).map(([value, name]) => (
        <option key={value} value={value}>{name}</option>
      ))}
    </select>
  );
}
