/** What follows from a hit or a damage roll, as buttons. */
import { useState } from "preact/hooks";
import type * as P from "@/generated/protocol.ts";
import { DICE } from "@/generated/rules.ts";
import { signed, strings } from "@/i18n.ts";
import { audienceOf, averted, damageFrom, reactionTo, type Standing } from "@/rolls/standing.ts";
import { isAttack } from "@/rolls/verdict.ts";
import { bonusOf } from "@/rules/sheet.ts";
import { SEVERITIES } from "@/table/Harm.tsx";
import { charactersOf } from "@/table/select.ts";
import { codeName, kindName, severityName } from "@/words.ts";
import { Button, NamedOptions, QuickRoll } from "../forms.tsx";
import { involvesHidden, now, roll, send } from "../table.ts";

const t = strings({
  apply: (harm: string) => [`Apply ${harm}`, `Appliquer : ${harm}`],
  only: (harm: string) => [`Only ${harm}`, `Seulement ${harm}`],
  who: ["Who takes it?", "Qui le subit ?"],
  averted: ["The blow was dodged or blocked.", "Le coup a été esquivé ou bloqué."],
});

export type Rolls = Map<string, Standing>;

function AfterAHit({ hit, rolls }: { hit: P.TestRoll; rolls: Rolls }) {
  const target = now().characters[hit.against?.character ?? ""];
  const visibility = involvesHidden(hit.character, target?.id) ? "secret" : audienceOf(hit);
  const damage = damageFrom(rolls.values(), hit.id);
  if (averted(rolls.values(), hit.id)) return <p class="tag good">{t.averted}</p>;
  const strike = (die: P.Die) =>
    roll({
      type: "roll.damage",
      die,
      character: hit.character,
      target: target?.id,
      cause: hit.id,
      visibility,
    });
  const react = (skill: P.Rollable) =>
    roll({
      type: "roll.opposed",
      first: { roll: hit.id },
      second: { character: target.id, skill },
      attacker: "first",
      visibility,
    });
  const dice = damage ? [] : hit.weapon ? [hit.weapon.die as P.Die] : DICE;
  const mayReact = target && !damage?.applied && !reactionTo(rolls.values(), hit.id);
  return (
    <>
      {dice.map((die) => (
        <QuickRoll
          key={die}
          class={hit.weapon && "primary"}
          visibility={visibility}
          onClick={() => strike(die)}
        >
          {kindName.damage} D{die}
        </QuickRoll>
      ))}
      {mayReact &&
        (["ESQUIVE", "BLOCAGE"] as const).map((skill) => (
          <QuickRoll
            key={skill}
            visibility={visibility}
            onClick={() => react(skill)}
          >
            {codeName[skill]} {signed(bonusOf(target, skill))}
          </QuickRoll>
        ))}
    </>
  );
}

function Apply({ damage, rolls }: { damage: P.DamageRoll; rolls: Rolls }) {
  const [character, setCharacter] = useState("");
  const avoided = damage.cause && averted(rolls.values(), damage.cause);
  const severities = SEVERITIES.slice(0, SEVERITIES.indexOf(damage.outcome) + 1).reverse();
  const apply = (severity: P.Severity) =>
    send({ type: "harm.change", roll: damage.id, severity, character: character || undefined });
  return (
    <>
      {avoided && <p class="tag good">{t.averted}</p>}
      {!damage.target && (
        <select
          aria-label={t.who}
          value={character}
          onChange={(event) => setCharacter(event.currentTarget.value)}
        >
          <NamedOptions items={charactersOf(now())} none={t.who} />
        </select>
      )}
      {(damage.target || character) && severities.map((severity, lesser) => (
        <Button
          key={severity}
          icon={severity}
          class={lesser || avoided ? undefined : "primary"}
          onClick={() => apply(severity)}
        >
          {(lesser ? t.only : t.apply)(severityName[severity].toLowerCase())}
        </Button>
      ))}
    </>
  );
}

function asHit(roll?: P.RollView): P.TestRoll | undefined {
  if (!roll || roll.masked || roll.voided || roll.kind !== "test") return;
  return isAttack(roll) && roll.outcome === "success" ? roll : undefined;
}

/** The blow that a dodge or a block was set against: its card has moved down the feed. */
const hitAnswered = ({ first, second }: P.OpposedRoll, rolls: Rolls) =>
  [first, second].map(({ roll }) => asHit(rolls.get(roll ?? "")?.roll)).find(Boolean);

export function FollowUps(
  { standing: { roll, applied }, rolls }: { standing: Standing; rolls: Rolls },
) {
  if (roll.masked || roll.voided) return null;
  if (roll.kind === "damage") return applied ? null : <Apply damage={roll} rolls={rolls} />;
  const hit = roll.kind === "opposed" ? hitAnswered(roll, rolls) : asHit(roll);
  return hit ? <AfterAHit hit={hit} rolls={rolls} /> : null;
}
