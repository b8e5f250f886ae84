import { useEffect, useState } from "preact/hooks";
import { DiePicker } from "@/compose/pieces.tsx";
import { TypedRoll } from "@/compose/TypedRoll.tsx";
import type * as P from "@/generated/protocol.ts";
import { audienceOf, damageCommand } from "@/rolls/standing.ts";
import { Track } from "@/table/Track.tsx";
import { Dialog } from "@/ui/Dialog.tsx";
import { kindName } from "@/words.ts";
import { type DamagePlan, type Desk, dropPlan, type Plan, plan } from "./desk.ts";
import { AlsoAsked, asAnswer } from "./requests.tsx";
import { RollForm } from "./RollForm.tsx";
import { TargetPicker } from "./TargetPicker.tsx";
import { TestComposer } from "./TestComposer.tsx";
import { t } from "./words.ts";

function DamageComposer({ desk, plan: { character, attack } }: { desk: Desk; plan: DamagePlan }) {
  const given = attack && damageCommand(attack);
  const [die, setDie] = useState(given?.die ?? 8);
  const [target, setTarget] = useState(given?.target ?? undefined);
  return (
    <RollForm
      desk={desk}
      title={kindName.damage}
      button={t.rollDamage(die)}
      sides={die}
      visibility={attack && audienceOf(attack)}
      command={(thrown, visibility) => ({
        type: "roll.damage",
        character,
        ...given,
        ...thrown,
        die,
        target,
        visibility,
      })}
    >
      <DiePicker value={die} onChange={setDie} />
      <TargetPicker desk={desk} value={target} onChange={setTarget} />
    </RollForm>
  );
}

function WearComposer({ desk, track }: { desk: Desk; track: P.TrackView }) {
  // The revision that the player decided on: if another tests it meanwhile, they are told.
  const [seen] = useState(track.revision);
  return (
    <RollForm
      desk={desk}
      title={kindName.wear}
      button={t.roll(track.name)}
      sides={track.die ?? 0}
      visibility={track.visibility}
      command={(thrown) => ({ type: "roll.wear", track: track.id, seen, ...thrown })}
    >
      <Track track={track} />
    </RollForm>
  );
}

/** False once the GM has rolled for the player, cancelled, or taken the character or track away. */
function stillHolds({ state, mine }: Desk, planned: Plan): boolean {
  if (planned.kind === "wear") return planned.track in state.tracks;
  if (planned.kind !== "test") return true;
  const { character, request } = planned;
  return mine.some(({ id }) => id === character) &&
    (!request || !!state.requests[request]?.awaited.includes(character));
}

export function Composer({ desk }: { desk: Desk }) {
  const planned = plan.value && asAnswer(desk, plan.value);
  const holds = planned && stillHolds(desk, planned);
  useEffect(() => {
    // Once it is an answer it stays one, and so ends with its request.
    if (holds === false) dropPlan();
    else if (plan.value) plan.value = asAnswer(desk, plan.value);
  }, [holds, planned]);
  if (!holds) return null;
  if (planned.kind === "test") {
    return <TestComposer key={planned.request} desk={desk} plan={planned} />;
  }
  if (planned.kind === "damage") return <DamageComposer desk={desk} plan={planned} />;
  if (planned.kind === "wear") {
    return <WearComposer desk={desk} track={desk.state.tracks[planned.track]} />;
  }
  return (
    <Dialog title={t.typeRoll} onClose={dropPlan}>
      <TypedRoll table={desk.table} character={planned.character} onRolled={dropPlan} autofocus />
      <AlsoAsked desk={desk} />
    </Dialog>
  );
}
