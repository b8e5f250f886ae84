/** Several foes who attack in one action. */
import { useState } from "preact/hooks";
import type * as P from "@/generated/protocol.ts";
import { listOf, strings } from "@/i18n.ts";
import { Toggle } from "@/ui/controls.tsx";
import { toast } from "@/ui/notices.tsx";
import { bandOf } from "../cast/bands.ts";
import { shareTurn } from "../cast/order.ts";
import { toggled } from "../forms.tsx";
import { labelOf, now, npcsOf } from "../table.ts";

const t = strings({
  allies: ["Attacking too", "Attaquent aussi"],
  all: (count: number) => [`All ${count}`, `Les ${count}`],
  notRolled: (names: string) => [`Not rolled: ${names}.`, `Rien n’est lancé pour ${names}.`],
});

/** Its band, then the rest of its fight. All are hidden or none, so one button says who sees. */
function alliesOf(leader: P.CharacterView, target?: string): P.CharacterView[] {
  const order = now().campaign.fight?.order ?? [];
  const isStranger = ({ name }: P.CharacterView) => Number(bandOf(name) !== bandOf(leader.name));
  const isWith = ({ id, name }: P.CharacterView) =>
    order.includes(leader.id) ? order.includes(id) : bandOf(name) === bandOf(leader.name);
  return leader.party
    ? []
    : npcsOf(now()).filter((npc) =>
      ![leader.id, target].includes(npc.id) && !npc.defeated && npc.hidden === leader.hidden &&
      isWith(npc)
    ).sort((a, b) => isStranger(a) - isStranger(b) || order.indexOf(a.id) - order.indexOf(b.id));
}

/** `alone` offers none: physical dice give one roll's faces. */
export function useAllies(leader: P.CharacterView, target: string | undefined, alone: boolean) {
  const [ticked, setTicked] = useState<string[]>([]);
  const offered = alone ? [] : alliesOf(leader, target);
  const band = offered.filter(({ name }) => bandOf(name) === bandOf(leader.name));
  const group = [leader, ...offered.filter(({ id }) => ticked.includes(id))];
  // Those who had rolled when the action was cut. The same button then rolls only the others.
  const [cut, setCut] = useState<{ action: string; rolled: string[] }>();
  const { fight } = now().campaign;
  const action = [leader.id, target, fight?.round, fight?.turn].join();
  const left = group.filter(({ id }) => cut?.action !== action || !cut.rolled.includes(id));
  const attackers = left.length ? left : group;
  const resumes = attackers.length < group.length;

  /** One after the other, since each roll needs the commitment that the last one brought. */
  async function inTurn(
    attack: (attacker: P.CharacterView) => Promise<string | undefined>,
    visibility: P.Visibility,
  ) {
    // A foe on show who lost its turn to a secret roll would betray that roll.
    const spend = (ids: string[]) => (leader.hidden || visibility !== "secret") && shareTurn(ids);
    let made;
    for (const [done, attacker] of attackers.entries()) {
      const entry = await attack(attacker);
      if (!entry) {
        const waiting = attackers.slice(done);
        if (made) {
          toast(t.notRolled(listOf(waiting.map(({ id }) => labelOf(id)))), "error");
          const rolled = group.filter((one) => !waiting.includes(one)).map(({ id }) => id);
          setCut({ action, rolled });
          await spend(rolled);
        }
        return;
      }
      made = entry;
    }
    await spend(group.map(({ id }) => id));
    setTicked([]);
    setCut(undefined);
    return made;
  }

  const picker = offered.length > 0 && (
    <div class="field">
      <span aria-hidden="true">{t.allies}</span>
      <div class="cluster allies" role="group" aria-label={t.allies}>
        {band.length > 0 && band.length < offered.length && (
          <Toggle
            on={group.length === band.length + 1 && band.every((one) => group.includes(one))}
            onChange={(on) => setTicked(on ? band.map(({ id }) => id) : [])}
          >
            {bandOf(leader.name)} ×{band.length + 1}
          </Toggle>
        )}
        {offered.length > 1 && (
          <Toggle
            on={group.length > offered.length}
            onChange={(on) => setTicked(on ? offered.map(({ id }) => id) : [])}
          >
            {t.all(offered.length + 1)}
          </Toggle>
        )}
        {offered.map(({ id }) => (
          <Toggle
            key={id}
            on={ticked.includes(id)}
            onChange={(on) => setTicked(toggled(ticked, id, on))}
          >
            {labelOf(id)}
          </Toggle>
        ))}
      </div>
      {resumes && (
        <p class="caution">{t.notRolled(listOf(attackers.map(({ id }) => labelOf(id))))}</p>
      )}
    </div>
  );
  return { count: attackers.length, resumes, inTurn, picker };
}
