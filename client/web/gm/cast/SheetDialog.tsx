import type * as P from "@/generated/protocol.ts";
import type { Casting } from "@/sheet/draft.ts";
import { SheetEditor } from "@/sheet/SheetEditor.tsx";
import { type Controlled } from "@/ui/controls.tsx";
import { Dialog } from "@/ui/Dialog.tsx";
import { common } from "@/words.ts";
import { Check, NamedOptions, SelectField } from "../forms.tsx";
import { now, playersOf, send } from "../table.ts";
import { close } from "../view.ts";
import { words } from "../words.ts";

interface Props {
  id?: string;
  /** Whether a new sheet starts in the party, or as a hidden NPC. */
  party?: boolean;
  onDone?(): void;
}

function CastingFields(
  { character, value, onChange }: Controlled<Casting> & { character?: P.CharacterView },
) {
  const { owner, party, hidden } = { ...character, ...value };
  return (
    <>
      <SelectField
        label={words.player}
        value={now().seats[owner ?? ""]?.id ?? ""}
        onChange={(owner) => onChange({ owner: owner || null, party: true, hidden: false })}
      >
        <NamedOptions items={playersOf(now())} none={words.noPlayer} />
      </SelectField>
      <Check
        value={!!party}
        disabled={!!owner}
        onChange={(party) =>
          onChange({ ...value, party, ...party && !character && { hidden: false } })}
      >
        {words.inParty}
      </Check>
      <Check
        value={!!hidden}
        disabled={!!owner}
        onChange={(hidden) => onChange({ ...value, hidden })}
      >
        {common.hidden}
      </Check>
    </>
  );
}

export function SheetDialog({ id, party = false, onDone = close }: Props) {
  const character = id ? now().characters[id] : undefined;

  async function save(command: P.CharacterAdd | P.CharacterEdit) {
    const unchanged = Object.keys(command).every((key) => key === "type" || key === "character");
    if (unchanged || await send(command)) onDone();
  }

  return (
    <Dialog title={character?.name ?? words.newSheet} onClose={onDone} wide>
      <SheetEditor
        state={now()}
        character={character}
        casting={character ? {} : { party, hidden: !party }}
        onSave={save}
        onCancel={onDone}
      >
        {(value, onChange) => (
          <CastingFields character={character} value={value} onChange={onChange} />
        )}
      </SheetEditor>
    </Dialog>
  );
}
