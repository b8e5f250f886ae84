import { useState } from "preact/hooks";
import { Check } from "../forms.tsx";
import { now, send } from "../table.ts";
import { words } from "../words.ts";

/** Offers to end a fight that is still running. `settle` resolves to false if that is refused. */
export function useFightEnd() {
  const [ticked, setTicked] = useState(true);
  const running = !!now().campaign.fight;
  const ends = running && ticked;
  return {
    ends,
    offer: running && <Check value={ticked} onChange={setTicked}>{words.endFight}</Check>,
    settle: async () => !ends || !!await send({ type: "fight.end" }),
  };
}
