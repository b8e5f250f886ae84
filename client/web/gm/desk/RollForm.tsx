import type { ComponentChildren } from "preact";
import { Odds } from "@/compose/pieces.tsx";
import type * as P from "@/generated/protocol.ts";
import { DEFENCES } from "@/generated/rules.ts";
import { successOdds } from "@/rules/odds.ts";
import { valueOf } from "@/rules/sheet.ts";
import { Stat } from "@/ui/controls.tsx";
import { codeName } from "@/words.ts";
import { isSecret } from "../blanking.ts";
import { Form } from "../forms.tsx";
import { now, table } from "../table.ts";
import { pane, selected } from "../view.ts";

interface Props {
  /** Resolves to the entry made. `button` is the name of the one that was pressed. */
  onSubmit(button: string): Promise<string | undefined>;
  onMade(): void;
  summary?: ComponentChildren;
  buttons: ComponentChildren;
  children: ComponentChildren;
}

/** On a phone, goes to the pane where an entry landed. */
export function showEntry(id: string) {
  const entry = table.entries.value.findLast((entry) => entry.id === id);
  if (entry) pane.value = isSecret(entry) && !("asked" in entry) ? "secret" : "table";
}

function Defences({ character }: { character: P.CharacterView }) {
  return (
    <div class="defences">
      {[...DEFENCES, "ARMURE" as const, "VITESSE" as const].map((code) => (
        <Stat key={code} label={codeName[code]} value={valueOf(character, code)} />
      ))}
    </div>
  );
}

/** The choices scroll if they must; what will be rolled, and its buttons, stay in sight. */
export function RollForm({ onSubmit, onMade, summary, buttons, children }: Props) {
  const character = selected();
  async function submit(submitter: HTMLElement | null) {
    const made = await onSubmit(submitter?.getAttribute("name") ?? "");
    if (!made) return;
    onMade();
    showEntry(made);
  }
  return (
    <Form class="roll-form" onSubmit={submit}>
      <div class="scroll">{children}{character && <Defences character={character} />}</div>
      <footer>
        {summary && <p class="summary">{summary}</p>}
        <div class="roll-buttons">{buttons}</div>
      </footer>
    </Form>
  );
}

export function Chance({ bonus, dc, edge }: { bonus: number; dc: number; edge: P.Edge }) {
  return <Odds chance={successOdds(bonus, dc, edge, now().campaign.settings.naturals_decide)} />;
}
