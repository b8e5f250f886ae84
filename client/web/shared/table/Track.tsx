import type { StateView, TrackView } from "../generated/protocol.ts";
import { DICE } from "../generated/rules.ts";
import { strings } from "../i18n.ts";
import { Die } from "../rolls/Die.tsx";
import { Clipped } from "../ui/Clipped.tsx";
import { Icon } from "../ui/Icon.tsx";
import { outcomeName, visibilityName } from "../words.ts";
import { characterLabel, heldTrackLabel } from "./select.ts";

const t = strings({ unknown: ["Die unknown", "Dé inconnu"] });

interface Props {
  track: TrackView;
  /** With it, the track is told from its namesakes, and names its holder unless `own`. */
  state?: StateView;
  own?: boolean;
  /** On a button that rolls it, a public track says so too. */
  rolls?: boolean;
}

/** A track's die and name, with a notch for each step that it has left. Fits inside a button. */
export function Track({ track, state, own, rolls }: Props) {
  const name = state ? heldTrackLabel(state, track) : track.name;
  const holder = state && !own && characterLabel(state, track.character);
  const { die, full_die = die ?? 0, visibility } = track;
  return (
    <span class="track">
      {die ? <Die sides={die} tone={die === 4 ? "blood" : "bone"} /> : (
        <Die
          sides={die === 0 ? 4 : 20}
          face={die === 0 ? "" : "?"}
          tone="hollow"
          cracked={die === 0}
        />
      )}
      <span class="track-text">
        <span class="track-name">
          <Clipped text={name} /> {holder && (
            <small>
              <Clipped text={holder} />
            </small>
          )}
        </span>{" "}
        <span class="track-state">
          {die ? `D${die}` : die === 0 ? outcomeName.spent : t.unknown}
          <span class="notches">
            {DICE.filter((step) => step <= full_die).map((step) => (
              <i key={step} class={step <= die! ? "left" : undefined} />
            ))}
          </span>
          {(rolls || visibility !== "public") && (
            <span class={visibility === "public" ? "tag" : "tag veiled"}>
              <Icon name={visibility} />
              {visibilityName[visibility]}
            </span>
          )}
        </span>
      </span>
    </span>
  );
}
