/** The buttons that apply a damage roll's harm, or a lesser one. */
import { useState } from "preact/hooks";
import type * as P from "@/generated/protocol.ts";
import { strings } from "@/i18n.ts";
import { SEVERITIES } from "@/table/Harm.tsx";
import { charactersOf } from "@/table/select.ts";
import { severityName } from "@/words.ts";
import { Button, NamedOptions } from "../forms.tsx";
import { now, send } from "../table.ts";

const t = strings({
  apply: (harm: string) => [`Apply ${harm}`, `Appliquer : ${harm}`],
  only: (harm: string) => [`Only ${harm}`, `Seulement ${harm}`],
  who: ["Who takes it?", "Qui le subit ?"],
});

interface Props {
  damage: P.DamageRoll;
  /** A blow's own order. By default, the harm rolled, then each lesser one. */
  offered?: P.Severity[];
  /** Another button beside these is the likely choice. */
  secondary?: boolean;
}

export function HarmButtons({ damage, offered, secondary }: Props) {
  const [character, setCharacter] = useState("");
  const severities = offered ??
    SEVERITIES.slice(0, SEVERITIES.indexOf(damage.outcome) + 1).reverse();
  const apply = (severity: P.Severity) =>
    send({ type: "harm.change", roll: damage.id, severity, character: character || undefined });
  return (
    <>
      {!damage.target && (
        <select
          aria-label={t.who}
          value={character}
          onChange={(event) => setCharacter(event.currentTarget.value)}
        >
          <NamedOptions items={charactersOf(now())} none={t.who} />
        </select>
      )}
      {(damage.target || character) && severities.map((severity, place) => (
        <Button
          key={severity}
          icon={severity}
          class={place === 0 && !secondary ? "primary" : undefined}
          onClick={() => apply(severity)}
        >
          {(severity === damage.outcome ? t.apply : t.only)(severityName[severity].toLowerCase())}
        </Button>
      ))}
    </>
  );
}
