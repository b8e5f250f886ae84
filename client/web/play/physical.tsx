/** Rolling real dice, and entering their faces. */
import { useState } from "preact/hooks";
import { FacePad } from "@/compose/pieces.tsx";
import type * as P from "@/generated/protocol.ts";
import { Die } from "@/rolls/Die.tsx";
import { recall, remember } from "@/storage.ts";
import { type Controlled, Toggle } from "@/ui/controls.tsx";
import { Icon } from "@/ui/Icon.tsx";
import { markName } from "@/words.ts";
import { type Plan, plan, roll } from "./plan.ts";
import type { Player } from "./player.ts";
import { t } from "./words.ts";

/** A player who read the face of a blind roll would know its result. */
export const allowsPhysicalDice = (seat: P.SeatView, visibility: P.Visibility): boolean =>
  seat.physical_dice && visibility !== "blind";

const storageKey = (seat: P.SeatView) => `physical.${seat.id}`;

/** Unlike a roll's other choices, this one stays from one roll to the next. */
export function usePhysicalDice(seat: P.SeatView): Controlled<boolean> {
  const [on, setOn] = useState(() => !!recall(storageKey(seat)));
  function onChange(on: boolean) {
    remember(storageKey(seat), on);
    setOn(on);
  }
  return { value: on && seat.physical_dice, onChange };
}

/** Rolls in one tap, or opens the roll's dialog if the player has a face to enter. */
export function rollOrAskFaces(
  { seat, table }: Player,
  visibility: P.Visibility,
  command: P.Command,
  planned: Plan,
) {
  if (allowsPhysicalDice(seat, visibility) && recall(storageKey(seat))) plan.value = planned;
  else roll(table, command);
}

export const PhysicalToggle = ({ value, onChange }: Controlled<boolean>) => (
  <Toggle on={value} onChange={onChange}>
    <Icon name="physical" />
    {markName.physical}
  </Toggle>
);

interface FacesProps extends Controlled<(number | undefined)[]> {
  sides: number;
  /** See FacePad. */
  waits?: boolean;
}

/** A tap fills the first empty die, then corrects the last. Tapping a die picks it instead. */
export function Faces({ sides, value, onChange, waits }: FacesProps) {
  const [picked, setPicked] = useState<number>();
  const empty = value.indexOf(undefined);
  const place = Math.min(empty >= 0 ? empty : picked ?? Infinity, value.length - 1);
  return (
    <>
      <div class="cluster read-faces" data-repeats>
        {value.length > 1 && value.map((face, index) => (
          <button
            key={index}
            type="button"
            aria-label={t.dieShows(index + 1, face)}
            aria-pressed={index === place}
            onClick={() => setPicked(index)}
          >
            <Die sides={sides} face={face ?? ""} tone={face ? "bone" : "hollow"} />
          </button>
        ))}
        <span class="hint">
          {empty < 0 && value.length > 1 ? t.correctFace : t.readFaces(value.length)}
        </span>
      </div>
      <FacePad
        sides={sides}
        label={t.readFaces(value.length)}
        picked={value}
        waits={waits}
        onPick={(face) => onChange(value.with(place, face))}
      />
    </>
  );
}
