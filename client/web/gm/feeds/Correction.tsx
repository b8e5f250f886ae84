/** Overruling, amending and voiding one roll. */
import { useState } from "preact/hooks";
import type * as P from "@/generated/protocol.ts";
import { explain, refusedAs } from "@/http.ts";
import { strings } from "@/i18n.ts";
import { EntryLine } from "@/rolls/Feed.tsx";
import { cardOf, RollCard } from "@/rolls/RollCard.tsx";
import { standings } from "@/rolls/standing.ts";
import { SEVERITIES } from "@/table/Harm.tsx";
import { Section } from "@/ui/controls.tsx";
import { Dialog } from "@/ui/Dialog.tsx";
import { toast } from "@/ui/notices.tsx";
import { common, severityName } from "@/words.ts";
import { Button, NoteField } from "../forms.tsx";
import { now, send, table } from "../table.ts";
import { close } from "../view.ts";
import { Amend } from "./Amend.tsx";
import { FollowUps } from "./FollowUps.tsx";
import { Oppose } from "./Oppose.tsx";

const t = strings({
  title: ["Correct a roll", "Corriger un jet"],
  success: ["Make it a success", "En faire une réussite"],
  failure: ["Make it a failure", "En faire un échec"],
  wins: (name: string) => [`${name} wins instead`, `${name} l’emporte plutôt`],
  overrule: ["Overrule", "Arbitrer"],
  void: ["Void this roll", "Annuler ce jet"],
  kept: [
    "Nothing is erased: those who saw the roll see both versions.",
    "Rien n’est effacé : ceux qui ont vu le jet en voient les deux versions.",
  ],
  dependants: [
    "These came from this roll. They are voided with it, or not at all.",
    "Ceci découle de ce jet. Tout est annulé avec lui, ou rien ne l’est.",
  ],
  voidAll: ["Void them all", "Tout annuler"],
  keep: ["Keep them", "Tout garder"],
});

type Outcome = P.RollOverrule["outcome"];

function otherOutcomes(roll: P.OpenRoll): [Outcome, string][] {
  if (roll.kind === "damage") {
    return SEVERITIES.filter((other) => other !== roll.outcome).map((s) => [s, severityName[s]]);
  }
  if (roll.kind === "opposed") {
    const loser = roll.outcome === "first" ? "second" : "first";
    return [[loser, t.wins(roll[loser].character_name ?? "D20")]];
  }
  if (roll.kind !== "test" || !roll.outcome) return [];
  return roll.outcome === "success" ? [["failure", t.failure]] : [["success", t.success]];
}

function Dependants({ ids, onVoid }: { ids: string[]; onVoid(): void }) {
  return (
    <div class="stack" role="alert">
      <p class="caution">{t.dependants}</p>
      <ul class="dependants">
        {table.entries.value.filter(({ id }) => ids.includes(id)).map((entry) => (
          <li key={entry.id}>
            <EntryLine entry={entry} />
          </li>
        ))}
      </ul>
      <footer class="form-actions">
        <Button onClick={close}>{t.keep}</Button>
        <Button class="danger" icon="undo" onClick={onVoid}>{t.voidAll}</Button>
      </footer>
    </div>
  );
}

export function Correction({ id }: { id: string }) {
  const rolls = standings(table.entries.value);
  // The page's window of entries may move past this roll while the dialog is open.
  const [opened] = useState(rolls.get(id)!);
  const standing = rolls.get(id) ?? opened;
  const roll = standing.roll as P.OpenRoll;
  const [written, setWritten] = useState("");
  const [dependants, setDependants] = useState<string[]>();
  const about = { roll: id, note: written.trim() || undefined };
  const outcomes = otherOutcomes(roll);

  async function correct(command: P.Command) {
    if (await send(command)) close();
  }

  const voidIt = (cascade: boolean) =>
    table.send({ type: "roll.void", ...about, cascade }).then(close, (error) => {
      const listed = refusedAs(error, "conflict") && error.problem.dependants;
      if (listed) setDependants(listed);
      else toast(explain(error), "error");
    });

  return (
    <Dialog title={t.title} onClose={close}>
      <div class="stack correction">
        <RollCard {...cardOf(standing)} state={now()}>
          {!dependants && <FollowUps standing={standing} rolls={rolls} />}
        </RollCard>
        {dependants ? <Dependants ids={dependants} onVoid={() => voidIt(true)} /> : (
          <>
            {roll.kind === "test" && <Oppose test={roll} />}
            {outcomes.length > 0 && (
              <Section title={t.overrule}>
                <div class="cluster">
                  {outcomes.map(([outcome, label]) => (
                    <Button
                      key={outcome}
                      icon="crown"
                      onClick={() => correct({ type: "roll.overrule", ...about, outcome })}
                    >
                      {label}
                    </Button>
                  ))}
                </div>
              </Section>
            )}
            {roll.kind !== "wear" && (
              <Amend
                roll={roll}
                onAmend={(fields) => correct({ type: "roll.amend", ...about, ...fields })}
              />
            )}
            <NoteField value={written} onChange={setWritten} />
            <p class="hint">{t.kept}</p>
            <footer class="form-actions">
              <div class="aside">
                <Button class="danger" icon="undo" onClick={() => voidIt(false)}>{t.void}</Button>
              </div>
              <Button onClick={close}>{common.close}</Button>
            </footer>
          </>
        )}
      </div>
    </Dialog>
  );
}
