import { colourOf } from "../dice/colours.ts";
import type { CharacterView, StateView } from "../generated/protocol.ts";
import { Portrait } from "../pictures/Picture.tsx";
import { classes } from "../ui/classes.ts";
import { kindAndNumber } from "./fight.ts";

interface Props {
  state: StateView;
  of: CharacterView;
  /** From `bandMarks`, where no name is written beside it. */
  bands?: Map<string, string>;
}

/** A character's portrait or initial, in the colour of its dice. A foe bears its number. */
export function Token({ state, of, bands }: Props) {
  const { kind, number } = kindAndNumber(state, of.id);
  const numbered = !of.party && number && /^\d\d?$/.test(number);
  const mark = numbered ? number : !of.portrait && [...of.name][0];
  return (
    <span
      class={classes("token", !of.party && "foe")}
      style={of.party ? { color: colourOf(state, of.id) } : undefined}
      aria-hidden="true"
    >
      <Portrait of={of} />
      {numbered && bands?.has(kind) && <small>{bands.get(kind)}</small>}
      {mark && <b>{mark}</b>}
    </span>
  );
}
