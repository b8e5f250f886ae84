import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { CharacterView } from "../generated/protocol.ts";
import { toast, withdraw } from "../ui/notices.tsx";
import { type Clash, findClashes } from "./clashes.ts";
import { type Casting, changedFields, type Draft, draftOf } from "./draft.ts";
import { sheetWords } from "./words.ts";

interface Editing {
  /** The sheet as it was opened, and then as seen in each settled clash. */
  base: Draft;
  draft: Draft;
}

/** By character, for as long as the page is open. */
const unsavedDrafts = new Map<string | undefined, Editing>();

/** A sheet's draft. If the editor closes without a save or a `discard`, it reopens with it. */
export function useDraft(character: CharacterView | undefined, saving: boolean, casting?: Casting) {
  const [resumed] = useState(() => unsavedDrafts.get(character?.id));
  const [editing, setEditing] = useState<Editing>(() => {
    const base = draftOf(character, casting);
    return resumed ?? { base, draft: base };
  });
  const { base, draft } = editing;
  const fields = changedFields(base, draft);
  const unsaved = useRef<Editing | undefined>(undefined);
  unsaved.current = !saving && Object.keys(fields).length > 0 ? editing : undefined;

  useLayoutEffect(() => {
    if (unsavedDrafts.delete(character?.id)) withdraw(sheetWords.notSaved);
    return () => {
      if (!unsaved.current) return;
      unsavedDrafts.set(character?.id, unsaved.current);
      toast(sheetWords.notSaved);
    };
  }, []);

  return {
    base,
    draft,
    fields,
    resumed: !!resumed,
    clashes: character?.skills ? findClashes(base, draft, draftOf(character)) : [],
    change: (fields: Partial<Draft>) =>
      setEditing(({ base, draft }) => ({ base, draft: { ...draft, ...fields } })),
    settle: ({ taken }: Clash, keep: "mine" | "theirs") =>
      setEditing(({ base, draft }) => ({
        base: { ...base, ...taken(base) },
        draft: keep === "mine" ? draft : { ...draft, ...taken(draft) },
      })),
    discard: () => void (unsaved.current = undefined),
  };
}
