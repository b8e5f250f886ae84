import type * as P from "@/generated/protocol.ts";
import { strings } from "@/i18n.ts";
import { partyOf } from "@/table/select.ts";
import { Dialog } from "@/ui/Dialog.tsx";
import { common } from "@/words.ts";
import { Button, Check, NamedOptions, useSettled } from "../forms.tsx";
import { now, npcsOf, playersOf, send } from "../table.ts";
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
  gone: ["A seat since removed", "Une place retirée depuis"],
});

const editSheet = (id?: string) => open(<SheetDialog id={id} onDone={() => open(<Roster />)} />);

function Row({ character }: { character: P.CharacterView }) {
  const { id, name, owner, party, hidden } = character;
  const settled = useSettled();
  const edit = (fields: Partial<P.CharacterEdit>) =>
    send({ ...fields, type: "character.edit", character: id });
  return (
    <li aria-label={name}>
      <Button class="quiet name" icon="quill" onClick={() => editSheet(id)}>{name}</Button>
      <select
        aria-label={words.player}
        value={owner ?? ""}
        onChange={({ currentTarget }) =>
          settled(edit({ owner: currentTarget.value || null, hidden: false }))}
      >
        <NamedOptions items={playersOf(now())} none={words.noPlayer} />
        {owner && now().seats[owner]?.role !== "player" && (
          <option value={owner}>{now().seats[owner]?.name ?? t.gone}</option>
        )}
      </select>
      <Check value={party} disabled={!!owner} onChange={(party) => edit({ party })}>
        {words.inParty}
      </Check>
      <Check value={!!hidden} disabled={!!owner} onChange={(hidden) => edit({ hidden })}>
        {common.hidden}
      </Check>
      <Button onClick={() => edit({ archived: true })}>{words.archive}</Button>
    </li>
  );
}

function Archives() {
  const { characters, tracks } = now();
  const items = [...Object.values(characters), ...Object.values(tracks)]
    .filter(({ archived }) => archived);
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
        {items.map(({ id, name }) => (
          <li key={id}>
            <span class="name">{name}</span>
            <Button icon="undo" onClick={() => restore(id)}>{words.restore}</Button>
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
