/** Marks what a GM's recap holds that the table was not shown, so that it is not read aloud. */
import type * as P from "../generated/protocol.ts";
import { strings } from "../i18n.ts";
import { EntryLine } from "../rolls/Feed.tsx";
import { VeiledTag } from "../ui/tags.tsx";

const t = strings({
  all: ["Secret", "Secret"],
  parts: (parts: string) => [`Secret: ${parts}`, `Secret : ${parts}`],
});

const partName = strings({
  result: ["result", "résultat"],
  dc: ["DC", "DC"],
  correction: ["correction", "correction"],
  note: ["note", "note"],
});

export function UnshownTag({ parts = [] }: { parts?: P.Unshown[] }) {
  const named = parts.flatMap((part) => part === "all" ? [] : partName[part]).join(", ");
  return parts.length
    ? <VeiledTag icon="secret">{named ? t.parts(named) : t.all}</VeiledTag>
    : null;
}

export function RecapWounds({ recap, state }: { recap: P.Recap; state: P.StateView }) {
  const { wounds, unshown } = recap;
  return (
    <ul class="recap-wounds">
      {wounds.map((entry) => (
        <li key={entry.id}>
          <UnshownTag parts={unshown[entry.id]} />
          <EntryLine entry={entry} state={state} />
        </li>
      ))}
    </ul>
  );
}
