import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { CharacterView } from "../generated/protocol.ts";
import { toast, withdraw } from "../ui/notices.tsx";
import { type Casting, changedFields, type Draft, draftOf } from "./draft.ts";
import { sheetWords } from "./words.ts";

/** By character, for as long as the page is open. */
const setAside = new Map<string | undefined, { opened: Draft; draft: Draft }>();

/** A sheet's draft. Closed in any way but by saving or `discard`, it waits for the next opening. */
export function useDraft(character: CharacterView | undefined, saving: boolean, casting?: Casting) {
  const [resumed] = useState(() => setAside.get(character?.id));
  const [opened] = useState(() => resumed?.opened ?? draftOf(character, casting));
  const [draft, setDraft] = useState(resumed?.draft ?? opened);
  const fields = changedFields(opened, draft);
  const unsaved = useRef<Draft | undefined>(undefined);
  unsaved.current = !saving && Object.keys(fields).length > 0 ? draft : undefined;

  useLayoutEffect(() => {
    if (setAside.delete(character?.id)) withdraw(sheetWords.setAside);
    return () => {
      if (!unsaved.current) return;
      setAside.set(character?.id, { opened, draft: unsaved.current });
      toast(sheetWords.setAside);
    };
  }, []);

  return {
    draft,
    fields,
    resumed: !!resumed,
    change: (fields: Partial<Draft>) => setDraft((draft) => ({ ...draft, ...fields })),
    discard: () => void (unsaved.current = undefined),
  };
}
