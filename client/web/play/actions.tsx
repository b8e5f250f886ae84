/** The buttons that follow from a roll. */
import { RollButton } from "@/compose/pieces.tsx";
import type { TestRoll } from "@/generated/protocol.ts";
import { signed } from "@/i18n.ts";
import { audienceOf, damageCommand } from "@/rolls/standing.ts";
import { bonusOf } from "@/rules/sheet.ts";
import { IconButton } from "@/ui/controls.tsx";
import { Icon } from "@/ui/Icon.tsx";
import { codeName, kindName } from "@/words.ts";
import { canRoll, type Desk, type Plan, plan, rollOrRead } from "./desk.ts";
import { t } from "./words.ts";

export function DamageOffer({ desk, attack }: { desk: Desk; attack: TestRoll }) {
  const planned: Plan = { kind: "damage", character: attack.character!, attack };
  return (
    <div class="offer">
      <RollButton
        label={t.rollDamage(attack.weapon!.die)}
        visibility={audienceOf(attack)}
        role="player"
        disabled={!canRoll(desk.table)}
        onClick={() => rollOrRead(desk, audienceOf(attack), damageCommand(attack), planned)}
      />
      <IconButton
        icon="options"
        label={t.optionsFor(kindName.damage)}
        onClick={() => plan.value = planned}
      />
    </div>
  );
}

export function Reactions({ desk, attack }: { desk: Desk; attack: TestRoll }) {
  const character = attack.against!.character!;
  return (
    <>
      {(["ESQUIVE", "BLOCAGE"] as const).map((skill) => (
        <button
          key={skill}
          type="button"
          onClick={() => plan.value = { kind: "test", character, skill, opposing: attack }}
        >
          <Icon name={skill === "ESQUIVE" ? "undo" : "shield"} />
          {codeName[skill]} <b>{signed(bonusOf(desk.state.characters[character], skill))}</b>
        </button>
      ))}
    </>
  );
}
