import { createRef } from "preact";
import { TypedRoll } from "@/compose/TypedRoll.tsx";
import { strings } from "@/i18n.ts";
import { Name } from "@/table/Name.tsx";
import { blanked } from "@/ui/blank.ts";
import { common } from "@/words.ts";
import { now, table } from "../table.ts";
import { pane, selected } from "../view.ts";

const t = strings({ line: ["Command line", "Ligne de commande"] });

const input = createRef<HTMLInputElement>();

export function focusCommandLine() {
  pane.value = "table";
  // On a narrow screen, the line can only take the focus once its pane is drawn.
  input.current?.focus();
  requestAnimationFrame(() => input.current?.focus());
}

/** It rolls for whoever is on the desk. */
export function CommandLine() {
  const character = selected()?.id;
  return (
    <section class="command-line" aria-label={t.line} hidden={blanked.value}>
      <p class="prompt">{character ? <Name state={now()} id={character} /> : common.noCharacter}</p>
      <TypedRoll table={table} character={character} inputRef={input} />
    </section>
  );
}
