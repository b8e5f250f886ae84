import { useState } from "preact/hooks";
import type * as P from "@/generated/protocol.ts";
import { listOf, signed, strings } from "@/i18n.ts";
import { partyOf, trackDice, tracksOf } from "@/table/select.ts";
import { Section } from "@/ui/controls.tsx";
import { codeName, outcomeName, severityName } from "@/words.ts";
import { Check, FormDialog, toggled } from "../forms.tsx";
import { labelOf, now, send } from "../table.ts";
import { words } from "../words.ts";
import { useLooseEnds } from "./looseEnds.tsx";

const t = strings({
  rest: ["Clear fatigue", "Effacer la fatigue"],
  heal: ["Heal one wound", "Soigner une blessure"],
  cleanse: ["Clear temporary corruption", "Effacer la corruption temporaire"],
  repair: ["Repair or restock", "Réparer ou ravitailler"],
  lift: ["Lift a condition", "Lever un état"],
  submit: ["Make camp", "Bivouaquer"],
  nothing: [
    "Nobody is tired or hurt, and nothing is worn.",
    "Personne n’est fatigué ni blessé, et rien n’est usé.",
  ],
});

interface Offer {
  key: string;
  kind: "rest" | "heal" | "cleanse" | "repair" | "lift";
  name: string;
  detail: string;
  command?: P.Batchable;
}

/** Tells equal conditions apart by rank, so that a tick stays put when another one is removed. */
function conditionKey(conditions: P.TraitView[], place: number): string {
  const texts = conditions.map((condition) => JSON.stringify(condition));
  return texts[place] + texts.slice(0, place).filter((text) => text === texts[place]).length;
}

function offersFor({ id: character, harm, corruption, conditions = [] }: P.CharacterView) {
  const name = labelOf(character);
  const offers: Offer[] = [];
  const add = (kind: Offer["kind"], key: string, detail: string, command?: P.Batchable) =>
    offers.push({ key: `${character} ${key}`, kind, name, detail, command });
  const { fatigue } = harm;
  if (fatigue) {
    const command = { type: "harm.change", character, severity: "fatigue", by: -fatigue } as const;
    add("rest", "fatigue", `${fatigue} → 0`, command);
  }
  for (const severity of ["severe", "critical"] as const) {
    const detail = `${severityName[severity]} ${harm[severity]} → ${harm[severity] - 1}`;
    if (harm[severity]) {
      add("heal", severity, detail, { type: "harm.change", character, severity, by: -1 });
    }
  }
  const taint = corruption!.temporary;
  if (taint) {
    add("cleanse", "corruption", `${taint} → 0`, {
      type: "corruption.change",
      character,
      by: -taint,
    });
  }
  conditions.forEach(({ label, value, skills }, place) => {
    const scope = skills.length ? ` (${listOf(skills.map((code) => codeName[code]))})` : "";
    add("lift", conditionKey(conditions, place), `${signed(value)} ${label}${scope}`);
  });
  return offers;
}

function repairs(state: P.StateView): Offer[] {
  const smallest = Math.min(...trackDice(state));
  return tracksOf(state).flatMap(({ id, name, character, die, full_die }) => {
    const full = Math.max(full_die!, smallest) as P.Die;
    return die! >= full ? [] : {
      key: id,
      kind: "repair",
      name: [name, labelOf(character)].filter(Boolean).join(" · "),
      detail: `${die ? `D${die}` : outcomeName.spent} → D${full}`,
      command: { type: "track.edit", track: id, die: full },
    };
  });
}

/** Everything that a rest may mend, done at once. Only fatigue starts ticked. */
export function Camp() {
  const [flipped, setFlipped] = useState<string[]>([]);
  const looseEnds = useLooseEnds();
  const party = partyOf(now());
  const offers = [...party.flatMap(offersFor), ...repairs(now())];
  const ticked = ({ key, kind }: Offer) => flipped.includes(key) !== (kind === "rest");
  const lifts = party.flatMap(({ id, conditions = [] }): P.Batchable[] => {
    const kept = conditions.filter((_, place) =>
      !flipped.includes(`${id} ${conditionKey(conditions, place)}`)
    );
    return kept.length < conditions.length
      ? [{ type: "character.edit", character: id, conditions: kept, base: { conditions } }]
      : [];
  });
  const commands = [...offers.filter(ticked).flatMap(({ command }) => command ?? []), ...lifts];
  const titles = { rest: t.rest, repair: t.repair, heal: t.heal, lift: t.lift, cleanse: t.cleanse };
  return (
    <FormDialog
      title={words.camp}
      submit={t.submit}
      disabled={commands.length === 0 && !looseEnds.any}
      onSubmit={async () =>
        await looseEnds.settle() && (commands.length === 0 || send({ type: "batch", commands }))}
    >
      {looseEnds.offer}
      {offers.length === 0 && <p class="empty">{t.nothing}</p>}
      {Object.entries(titles).map(([kind, title]) => {
        const listed = offers.filter((offer) => offer.kind === kind);
        return listed.length > 0 && (
          <Section key={kind} title={title}>
            <ul class="rows tight">
              {listed.map((offer) => (
                <li key={offer.key}>
                  <Check
                    value={ticked(offer)}
                    onChange={() =>
                      setFlipped(toggled(flipped, offer.key, !flipped.includes(offer.key)))}
                  >
                    <b>{offer.name}</b> <span class="hint">{offer.detail}</span>
                  </Check>
                </li>
              ))}
            </ul>
          </Section>
        );
      })}
    </FormDialog>
  );
}
