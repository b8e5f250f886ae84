/** Going away: import from where these are defined. */
export type { Face } from "./Die.tsx";
export { keptAmong } from "./kinds/kind.ts";
export { facesOf } from "./registry.ts";
