import { DiePicker, EdgePicker, RollButton } from "@/compose/pieces.tsx";
import type * as P from "@/generated/protocol.ts";
import { strings } from "@/i18n.ts";
import { common } from "@/words.ts";
import { involvesHidden, roll } from "../table.ts";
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

/** With no character, it is a trap or a fall. */
export function DamageForm(
  { character, ...props }: o.OptionsState & { character?: P.CharacterView },
) {
  const { options, change, reset } = props;
  const die = last.value.die ?? 8;
  const { target, aim } = targetFor(character);
  const hidden = involvesHidden(character?.id, target?.id);
  const visibility = o.visibilityOf(options, hidden);
  const strike = () =>
    roll({
      type: "roll.damage",
      die,
      character: character?.id,
      target: target?.id,
      visibility,
      ...o.throwFields(options),
      ...o.noteFields(options),
    });
  return (
    <RollForm
      onSubmit={strike}
      onMade={reset}
      summary={<span class="hint">{t.scale}</span>}
      buttons={<RollButton label={`${common.roll} D${die}`} visibility={visibility} role="gm" />}
    >
      <DiePicker value={die} onChange={(die) => choose({ die })} />
      <TargetPicker
        character={character}
        value={target?.id}
        onChange={aim}
      />
      <EdgePicker value={options.edge} onChange={(edge) => change({ edge })} />
      <o.VisibilityField {...props} hidden={hidden} />
      <o.More {...props}>
        <o.Faces {...props} sides={die} />
      </o.More>
    </RollForm>
  );
}
