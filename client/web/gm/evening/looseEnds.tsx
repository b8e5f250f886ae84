import { useState } from "preact/hooks";
import type * as P from "@/generated/protocol.ts";
import { strings } from "@/i18n.ts";
import { Check, toggled } from "../forms.tsx";
import { now, send } from "../table.ts";
import { words } from "../words.ts";

const t = strings({
  cancel: (count: number) =>
    count > 1
      ? [`Cancel the ${count} unanswered requests`, `Annuler les ${count} demandes sans réponse`]
      : ["Cancel the unanswered request", "Annuler la demande sans réponse"],
});

/**
 * Offers to end a running fight and to cancel the open requests, both ticked. `settle` resolves to
 * false if that is refused.
 */
export function useLooseEnds() {
  const [kept, setKept] = useState<string[]>([]);
  const requests = Object.keys(now().requests);
  const all: { key: string; label: string; commands: P.Batchable[] }[] = [
    {
      key: "fight",
      label: words.endFight,
      commands: now().campaign.fight ? [{ type: "fight.end" }] : [],
    },
    {
      key: "requests",
      label: t.cancel(requests.length),
      commands: requests.map((request) => ({ type: "request.cancel", request })),
    },
  ];
  const loose = all.filter(({ commands }) => commands.length > 0);
  const commands = loose.flatMap(({ key, commands }) => kept.includes(key) ? [] : commands);
  return {
    any: commands.length > 0,
    offer: loose.length > 0 && (
      <div class="loose-ends">
        {loose.map(({ key, label }) => (
          <Check
            key={key}
            value={!kept.includes(key)}
            onChange={(on) => setKept(toggled(kept, key, !on))}
          >
            {label}
          </Check>
        ))}
      </div>
    ),
    settle: async () => commands.length === 0 || !!await send({ type: "batch", commands }),
  };
}
