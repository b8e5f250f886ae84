import { useState } from "preact/hooks";
import type * as P from "@/generated/protocol.ts";
import { strings } from "@/i18n.ts";
import { byName, characterLabel, labelAmong, partyOf, seatLabel } from "@/table/select.ts";
import { Dialog } from "@/ui/Dialog.tsx";
import { common } from "@/words.ts";
import { Button, Check, PlayerOptions } from "../forms.tsx";
import { labelOf, now, npcsOf, send } from "../table.ts";
import { close, open } from "../view.ts";
import { words } from "../words.ts";
import { ImportDialog } from "./ImportDialog.tsx";
import { QuickNpcs } from "./QuickNpcs.tsx";
import { SheetDialog } from "./SheetDialog.tsx";

const t = strings({
  free: [
    "A player who joins may pick any character of the party that is neither hidden nor played.",
    "Un joueur qui arrive peut choisir tout personnage du groupe qui n’est ni caché ni déjà joué.",
  ],
  handOver: ["Hand over", "Confier"],
  revealAndHandOver: ["Reveal and hand over", "Révéler et confier"],
  takeBack: ["Take back", "Reprendre"],
  unplayed: ["Nobody will play this character.", "Personne ne jouera plus ce personnage."],
  gone: ["A seat since removed", "Une place retirée depuis"],
});

const editSheet = (id?: string) => open(<SheetDialog id={id} onDone={() => open(<Roster />)} />);

/** The select only proposes a player: arrow keys change it, and a sheet once sent stays known. */
function Row({ character }: { character: P.CharacterView }) {
  const { id, owner, party, hidden } = character;
  const name = labelOf(id);
  const [proposed, setProposed] = useState<string>();
  const edit = (fields: Partial<P.CharacterEdit>) =>
    send({ ...fields, type: "character.edit", character: id });
  async function handOver() {
    if (await edit(proposed ? { owner: proposed, hidden: false } : { owner: null })) {
      setProposed(undefined);
    }
  }
  const pending = proposed !== undefined && proposed !== (owner ?? "");
  return (
    <li aria-label={name}>
      <Button class="quiet name" icon="quill" onClick={() => editSheet(id)}>{name}</Button>
      <select
        aria-label={words.player}
        value={proposed ?? owner ?? ""}
        onChange={({ currentTarget }) => setProposed(currentTarget.value)}
      >
        <PlayerOptions />
        {owner && now().seats[owner]?.role !== "player" && (
          <option value={owner}>{seatLabel(now(), owner) ?? t.gone}</option>
        )}
      </select>
      <Check value={party} disabled={!!owner} onChange={(party) => edit({ party })}>
        {words.inParty}
      </Check>
      <Check value={!!hidden} disabled={!!owner} onChange={(hidden) => edit({ hidden })}>
        {common.hidden}
      </Check>
      <Button onClick={() => edit({ archived: true })}>{words.archive}</Button>
      {pending && (
        <div class="hand-over" role="status">
          <p class="caution">
            {proposed ? words.getsSheet(seatLabel(now(), proposed) ?? "") : t.unplayed}
          </p>
          <Button onClick={() => setProposed(undefined)}>{common.cancel}</Button>
          <Button class="primary" onClick={handOver}>
            {!proposed ? t.takeBack : hidden ? t.revealAndHandOver : t.handOver}
          </Button>
        </div>
      )}
    </li>
  );
}

function Archives() {
  const { characters, tracks } = now();
  const items = [...Object.values(characters), ...Object.values(tracks)]
    .filter(({ archived }) => archived).sort(byName);
  // Labels leave out archived namesakes, but here those are the ones to tell apart.
  const named = items.map(({ id, name }) => ({ id, name }));
  const holderOf = ({ id }: { id: string }) => characterLabel(now(), tracks[id]?.character);
  const restore = (id: string) =>
    send(
      id in tracks
        ? { type: "track.edit", track: id, archived: false }
        : { type: "character.edit", character: id, archived: false },
    );
  return items.length === 0 ? null : (
    <details>
      <summary>{words.archived(items.length)}</summary>
      <ul class="rows">
        {items.map((item) => (
          <li key={item.id}>
            <span class="name">{labelAmong(item, named, holderOf)}</span>
            <Button icon="undo" onClick={() => restore(item.id)}>{words.restore}</Button>
          </li>
        ))}
      </ul>
    </details>
  );
}

export function Roster() {
  const characters = [...partyOf(now()), ...npcsOf(now())];
  return (
    <Dialog title={words.roster} onClose={close} wide>
      <div class="stack">
        <div class="cluster">
          <Button icon="plus" onClick={() => editSheet()}>{words.newSheet}</Button>
          <Button icon="sword" onClick={() => open(<QuickNpcs />)}>{words.quickNpcs}</Button>
          <Button icon="scroll" onClick={() => open(<ImportDialog />)}>{words.import}</Button>
        </div>
        <p class="hint">{t.free}</p>
        <ul class="rows">{characters.map((one) => <Row key={one.id} character={one} />)}</ul>
        <Archives />
      </div>
    </Dialog>
  );
}
