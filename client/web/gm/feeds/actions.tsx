/** The buttons on a roll's card: what follows from it, its reveal, and the way to correct it. */
import type * as P from "@/generated/protocol.ts";
import { listOf, strings } from "@/i18n.ts";
import { audienceOf, type Standing } from "@/rolls/standing.ts";
import { IconButton } from "@/ui/controls.tsx";
import { Icon } from "@/ui/Icon.tsx";
import { Correction } from "../corrections/Correction.tsx";
import { Button } from "../forms.tsx";
import { labelOf, send, stillHidden } from "../table.ts";
import { open } from "../view.ts";
import { words } from "../words.ts";
import { FollowUps, type Rolls } from "./FollowUps.tsx";

/** Older rolls keep their follow-ups in their own dialog, and leave the feed quiet. */
const RECENT_ROLLS = 10;

const t = strings({
  correct: ["Correct this roll", "Corriger ce jet"],
  surprised: (names: string) => [`Surprised: ${names}`, `Surprend : ${names}`],
  alert: (names: string) => [`On their guard: ${names}`, `Ne surprend pas : ${names}`],
});

function Surprise({ test: { beats = [], against } }: { test: P.TestRoll }) {
  const names = (ids: string[]) => listOf(ids.map(labelOf));
  const alert = against!.characters!.filter((id) => !beats.includes(id));
  return (
    <div class="surprise">
      {beats.length > 0 && (
        <p class="bad">
          <Icon name="warning" /> {t.surprised(names(beats))}
        </p>
      )}
      {alert.length > 0 && (
        <p class="good">
          <Icon name="shield" /> {t.alert(names(alert))}
        </p>
      )}
    </div>
  );
}

function Reveal({ roll }: { roll: P.RollView }) {
  const hidden = stillHidden(roll);
  return hidden ? <p class="hint">{words.revealFirst(hidden)}</p> : (
    <Button
      class="reveal"
      icon="public"
      onClick={() => send({ type: "roll.reveal", roll: roll.id })}
    >
      {words.reveal}
    </Button>
  );
}

export function rollActions(standing: Standing, rolls: Rolls) {
  const { roll } = standing;
  if (roll.masked || roll.voided) return null;
  const recent = [...rolls.keys()].slice(-RECENT_ROLLS).includes(roll.id);
  const ambush = roll.kind === "test" && roll.beats && roll.against?.defence === "PERCEPTION";
  return (
    <>
      {ambush && <Surprise test={roll} />}
      {recent && <FollowUps standing={standing} rolls={rolls} />}
      {audienceOf(roll) !== "public" && <Reveal roll={roll} />}
      <IconButton
        icon="quill"
        label={t.correct}
        onClick={() => open(<Correction id={roll.id} />)}
      />
    </>
  );
}
