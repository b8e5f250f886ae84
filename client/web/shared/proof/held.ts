/** The sheets, tracks and requests that a seat holds, as in `verifying/held.py`. */
import type * as P from "../generated/protocol.ts";

export type Sheet =
  & P.CharacterView
  & Required<
    Pick<P.SheetView, "skills" | "derived" | "overrides" | "talents" | "conditions" | "weapons">
  >;
export type HeldTrack = Pick<Required<P.TrackView>, "character" | "die" | "threshold">;
type ById<T> = Record<string, T | undefined>;

/** What is missing here is unknown: a check that needs it says so, and accuses nobody. */
export interface Held {
  sheets: ById<Sheet>;
  tracks: ById<HeldTrack>;
  requests: ById<P.RequestView>;
  settings?: P.SettingsView;
}

export const NOTHING_HELD: Held = { sheets: {}, tracks: {}, requests: {} };

export const sheetIn = (view?: P.CharacterView | null) => view?.skills && view as Sheet;

export const trackIn = (view?: P.TrackView | null) =>
  view?.die === undefined || view.threshold === undefined ? undefined : view as HeldTrack;

/** Only what `naming` names by its id, since a blind roll keeps it on the device until its reveal. */
export function heldIn(state: P.StateView, naming: unknown): Held {
  const text = JSON.stringify(naming);
  const named = <V, T>(views: Record<string, V>, read: (view: V) => T) =>
    Object.fromEntries(
      Object.entries(views).filter(([id]) => text.includes(id))
        .map(([id, view]) => [id, read(view)]),
    );
  return {
    sheets: named(state.characters, sheetIn),
    tracks: named(state.tracks, trackIn),
    requests: named(state.requests, (request) => ({ ...request, answers: {} })),
    settings: state.campaign.settings,
  };
}

/** Whether a roll that follows this entry can still be checked against the state before it. */
export const leavesHeldAlone = (entry: P.Entry): boolean =>
  entry.type === "roll.made"
    ? entry.track === undefined
    : /^(blow|corruption|harm|note|scene)\./.test(entry.type);
