import type { Changes, StateView } from "../generated/protocol.ts";

function merge<T>(objects: Record<string, T>, changes?: Record<string, T | null>) {
  if (!changes) return objects;
  const merged = Object.entries({ ...objects, ...changes });
  return Object.fromEntries(merged.filter(([, object]) => object)) as Record<string, T>;
}

/** What did not change keeps its identity. */
export function applyChanges(state: StateView, changes: Changes): StateView {
  return {
    campaign: changes.campaign ?? state.campaign,
    seats: merge(state.seats, changes.seats),
    characters: merge(state.characters, changes.characters),
    tracks: merge(state.tracks, changes.tracks),
    requests: merge(state.requests, changes.requests),
    blows: merge(state.blows, changes.blows),
  };
}
