import { charactersOf } from "@/table/select.ts";
import { Choice } from "@/ui/controls.tsx";
import type { Desk } from "./desk.ts";
import { t } from "./words.ts";

interface Props {
  desk: Desk;
  except?: string;
  value?: string;
  onChange(target?: string): void;
}

/** Foes first, and in a fight only its combatants. Tapping the chosen one clears it. */
export function TargetPicker({ desk: { state }, except, value, onChange }: Props) {
  const fighting = state.campaign.fight?.order;
  const targets = charactersOf(state)
    .filter(({ id }) => id !== except && (!fighting || fighting.includes(id)))
    .sort((a, b) => Number(a.party) - Number(b.party))
    .map(({ id }) => id);
  if (targets.length === 0) return null;
  return (
    <div class="field">
      <span>{t.target}</span>
      <Choice
        label={t.target}
        options={targets}
        value={value}
        onChange={(id) => onChange(id === value ? undefined : id)}
        wrap
      >
        {(id) => state.characters[id].name}
      </Choice>
    </div>
  );
}
