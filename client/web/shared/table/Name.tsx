import type { StateView } from "../generated/protocol.ts";
import { Clipped } from "../ui/Clipped.tsx";
import { characterLabel } from "./select.ts";

/** A character's label on one line. */
export function Name({ state, id }: { state: StateView; id: string }) {
  return (
    <b class="name-label">
      <Clipped text={characterLabel(state, id) ?? ""} />
    </b>
  );
}
