import { Icon } from "../ui/Icon.tsx";
import type { Clash } from "./clashes.ts";
import { sheetWords as t } from "./words.ts";

interface Props {
  clashes: Clash[];
  onSettle(clash: Clash, keep: "mine" | "theirs"): void;
}

/** Asks which version to keep of each part that two people changed. */
export function ClashList({ clashes, onSettle }: Props) {
  if (clashes.length === 0) return null;
  return (
    <div class="sheet-clashes" role="alert">
      <p class="caution">
        <Icon name="warning" />
        {t.clashes}
      </p>
      {clashes.map((clash, place) => (
        <div key={`${place} ${clash.label}`} role="group" aria-label={clash.label}>
          <b>{clash.label}</b>
          <button
            type="button"
            onClick={() =>
              onSettle(clash, "theirs")}
          >
            {t.theirs(clash.theirs)}
          </button>
          <button
            type="button"
            onClick={() =>
              onSettle(clash, "mine")}
          >
            {t.mine(clash.mine)}
          </button>
        </div>
      ))}
    </div>
  );
}
