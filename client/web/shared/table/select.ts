/** The parts of a state that are in play: nothing archived. */
import type { CharacterView, StateView, TrackView } from "../generated/protocol.ts";

const inPlay = <T extends { name: string; archived: boolean }>(objects: Record<string, T>): T[] =>
  Object.values(objects).filter(({ archived }) => !archived)
    .sort((a, b) => a.name.localeCompare(b.name, undefined, { numeric: true }));

export const charactersOf = (state: StateView): CharacterView[] => inPlay(state.characters);
export const tracksOf = (state: StateView): TrackView[] => inPlay(state.tracks);
export const partyOf = (state: StateView): CharacterView[] =>
  charactersOf(state).filter(({ party }) => party);
