import type { StateView } from "../generated/protocol.ts";
import { characterLabel } from "./select.ts";

/** A character's label on one line. Short of room, it keeps the ending that tells it apart. */
export function Name({ state, id }: { state: StateView; id: string }) {
  const label = characterLabel(state, id) ?? "";
  const [, start = label, end] = /^(.+?)( #?\d+| \([^()]*\))$/.exec(label) ?? [];
  return (
    <b class="name-label">
      <span>{start}</span>
      {end && <span>{end}</span>}
    </b>
  );
}
