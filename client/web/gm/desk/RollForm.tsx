import type { ComponentChildren } from "preact";
import { Odds } from "@/compose/pieces.tsx";
import type * as P from "@/generated/protocol.ts";
import { DEFENCES } from "@/generated/rules.ts";
import { successOdds } from "@/rules/odds.ts";
import { valueOf } from "@/rules/sheet.ts";
import { Stat } from "@/ui/controls.tsx";
import { codeName } from "@/words.ts";
import { Form } from "../forms.tsx";
import { labelOf, now } from "../table.ts";
import { selected } from "../view.ts";

interface Props {
  /** Resolves to the entry made. `button` is the name of the one that was pressed. */
  onSubmit(button: string): Promise<string | undefined>;
  onMade(): void;
  summary?: ComponentChildren;
  buttons: ComponentChildren;
  children: ComponentChildren;
}

function Defences({ character }: { character: P.CharacterView }) {
  return (
    <div class="defences">
      <p class="eyebrow">{labelOf(character.id)}</p>
      {[...DEFENCES, "ARMURE" as const, "VITESSE" as const].map((code) => (
        <Stat key={code} label={codeName[code]} value={valueOf(character, code)} />
      ))}
    </div>
  );
}

/** The choices scroll. The summary and the buttons stay in sight below them. */
export function RollForm({ onSubmit, onMade, summary, buttons, children }: Props) {
  const character = selected();
  async function submit(submitter: HTMLElement | null) {
    if (await onSubmit(submitter?.getAttribute("name") ?? "")) onMade();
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
