import { useState } from "preact/hooks";
import { damageCaption, hitBy, stepVisibility } from "@/blows/steps.ts";
import { DiePicker, EdgePicker, RollButton } from "@/compose/pieces.tsx";
import type * as P from "@/generated/protocol.ts";
import { strings } from "@/i18n.ts";
import { common } from "@/words.ts";
import { involvesHidden, now, roll } from "../table.ts";
import { choose, last } from "../view.ts";
import * as o from "./options.tsx";
import { targetFor, TargetPicker } from "./pickers.tsx";
import { RollForm } from "./RollForm.tsx";

const t = strings({
  scale: [
    "1 is critical, 2 or 3 severe, the rest fatigue. Nobody is hurt until you apply it.",
    "1 est critique, 2 ou 3 sévère, le reste de la fatigue. Rien n’est subi tant que vous n’appliquez pas.",
  ],
});

/** It answers its character's waiting hit, if any. With no character, it is a trap or a fall. */
export function DamageForm(
  { character, ...props }: o.OptionsState & { character?: P.CharacterView },
) {
  const { options, change, reset } = props;
  const { target: aimed, aim } = targetFor(character);
  const attack = character && hitBy(now(), character.id, aimed?.id);
  const target = aimed?.id ?? attack?.against?.character;
  const [picked, setPicked] = useState<P.Die>();
  const die = picked ?? attack?.weapon?.die as P.Die ?? last.value.die ?? 8;
  const hidden = involvesHidden(character?.id, target);
  const wanted = o.visibilityOf(hidden);
  const visibility = attack ? stepVisibility(now(), attack, wanted) : wanted;

  function pick(die: P.Die) {
    setPicked(die);
    choose({ die });
  }

  const strike = () =>
    roll({
      type: "roll.damage",
      die,
      character: character?.id,
      target,
      cause: attack?.id,
      visibility,
      ...o.throwFields(options),
      ...o.noteFields(options),
    });
  return (
    <RollForm
      onSubmit={strike}
      onMade={reset}
      summary={attack ? <b>{damageCaption(now(), attack)}</b> : <span class="hint">{t.scale}</span>}
      buttons={<RollButton label={`${common.roll} D${die}`} visibility={visibility} role="gm" />}
    >
      <DiePicker value={die} onChange={pick} />
      <TargetPicker
        character={character}
        value={target ?? undefined}
        onChange={aim}
      />
      <EdgePicker value={options.edge} onChange={(edge) => change({ edge })} />
      <o.VisibilityField hidden={hidden} />
      <o.More {...props}>
        <o.Faces {...props} sides={die} />
      </o.More>
    </RollForm>
  );
}
