import { useState } from "preact/hooks";
import type * as P from "@/generated/protocol.ts";
import { SheetEditor } from "@/sheet/SheetEditor.tsx";
import { Dialog } from "@/ui/Dialog.tsx";
import { Check, NamedOptions, SelectField } from "../forms.tsx";
import { now, send } from "../table.ts";
import { close } from "../view.ts";
import { words } from "../words.ts";

export const playersOf = (state: P.StateView) =>
  Object.values(state.seats).filter(({ role }) => role === "player");

interface Props {
  id?: string;
  /** Whether a new sheet starts in the party, or as a hidden NPC. */
  party?: boolean;
  onDone?(): void;
}

export function SheetDialog({ id, party = false, onDone = close }: Props) {
  const character = id ? now().characters[id] : undefined;
  // Only what was touched is sent: a player may be given this character meanwhile.
  const [edits, setEdits] = useState<Pick<P.SheetFields, "owner" | "party" | "hidden">>(
    character ? {} : { party, hidden: !party },
  );
  const shown = { ...character, ...edits };

  async function save(sheet: P.CharacterAdd | P.CharacterEdit) {
    const command = { ...sheet, ...edits };
    const unchanged = Object.keys(command).every((key) => key === "type" || key === "character");
    if (unchanged || await send(command)) onDone();
  }

  return (
    <Dialog title={character?.name ?? words.newSheet} onClose={onDone} wide>
      <SheetEditor state={now()} character={character} onSave={save} onCancel={onDone}>
        <SelectField
          label={words.player}
          value={now().seats[shown.owner ?? ""]?.id ?? ""}
          onChange={(owner) => setEdits({ owner: owner || null, party: true, hidden: false })}
        >
          <NamedOptions items={playersOf(now())} none={words.noPlayer} />
        </SelectField>
        <Check
          value={!!shown.party}
          disabled={!!shown.owner}
          onChange={(party) =>
            setEdits({ ...edits, party, ...party && !character && { hidden: false } })}
        >
          {words.inParty}
        </Check>
        <Check
          value={!!shown.hidden}
          disabled={!!shown.owner}
          onChange={(hidden) => setEdits({ ...edits, hidden })}
        >
          {words.hidden}
        </Check>
      </SheetEditor>
    </Dialog>
  );
}
