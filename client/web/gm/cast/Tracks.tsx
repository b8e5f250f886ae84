import type * as P from "@/generated/protocol.ts";
import { whoSees } from "@/compose/pieces.tsx";
import { strings } from "@/i18n.ts";
import { trackLabel, tracksOf } from "@/table/select.ts";
import { Track } from "@/table/Track.tsx";
import { IconButton, Section } from "@/ui/controls.tsx";
import { common, kindName } from "@/words.ts";
import { roll } from "../table.ts";
import { open } from "../view.ts";
import { words } from "../words.ts";
import { MoreBelow } from "./MoreBelow.tsx";
import { TrackDialog, trackVisibility } from "./TrackDialog.tsx";

const t = strings({
  none: ["Rations, a blade, someone’s patience.", "Des rations, une lame, une patience."],
  test: ["Test for wear.", "Tester l’usure."],
});

function Row({ state, track }: { state: P.StateView; track: P.TrackView }) {
  const editLabel = words.edit(trackLabel(state, track.id)!);
  const visibility = trackVisibility(track);
  const edit = () => open(<TrackDialog id={track.id} />);
  const test = () => roll({ type: "roll.wear", track: track.id, seen: track.revision, visibility });
  return (
    <li>
      <button
        type="button"
        title={track.die ? `${t.test} ${whoSees(visibility, "gm")}` : editLabel}
        onClick={track.die ? test : edit}
      >
        <Track track={{ ...track, visibility }} state={state} />
      </button>
      <IconButton icon="quill" label={editLabel} onClick={edit} />
    </li>
  );
}

/** A tap tests a track, or offers to repair a spent one. The table's own come first. */
export function Tracks({ state }: { state: P.StateView }) {
  const holder = (track: P.TrackView) => state.characters[track.character ?? ""];
  const tracks = tracksOf(state).filter((track) => !holder(track)?.archived)
    .sort((a, b) => Number(!!a.character) - Number(!!b.character));
  return (
    <Section
      class="tracks"
      title={kindName.wear}
      action={
        <IconButton
          icon="plus"
          label={common.newTrack}
          onClick={() => open(<TrackDialog />)}
        />
      }
    >
      {tracks.length === 0 && <p class="hint">{t.none}</p>}
      <div class="scroll">
        <ul>
          {tracks.map((track) => <Row key={track.id} state={state} track={track} />)}
        </ul>
        <MoreBelow />
      </div>
    </Section>
  );
}
