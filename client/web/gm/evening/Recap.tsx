import type * as P from "@/generated/protocol.ts";
import { api } from "@/http.ts";
import { dateOf, strings } from "@/i18n.ts";
import { pageAddress } from "@/link.ts";
import { TALLIES, tallyName } from "@/table/tally.ts";
import { RecapWounds, UnshownTag } from "@/table/Unshown.tsx";
import { Section } from "@/ui/controls.tsx";
import { Dialog } from "@/ui/Dialog.tsx";
import { Icon } from "@/ui/Icon.tsx";
import { Loaded, useLoading } from "@/ui/loading.tsx";
import { table } from "../table.ts";
import { close } from "../view.ts";
import { words } from "../words.ts";
import { RollLine } from "./RollLine.tsx";

const t = strings({
  none: ["No session has ended yet.", "Aucune séance n’a encore été close."],
  criticals: ["Criticals", "Critiques"],
  wounds: ["Wounds and fatigue", "Blessures et fatigue"],
  worn: ["Wear", "Usure"],
  corrected: ["Corrections", "Corrections"],
  whole: ["See all its rolls", "Voir tous ses jets"],
});

async function lastRecap(): Promise<P.Recap | null> {
  const { sessions } = await api<P.SessionList>(table.link, "sessions");
  const last = sessions.findLast(({ ended }) => ended);
  return last ? api<P.Recap>(table.link, `sessions/${last.id}`) : null;
}

function Rolls({ recap, list }: { recap: P.Recap; list: "criticals" | "worn" | "corrected" }) {
  const [title, rolls] = [t[list], recap[list]];
  const amended = (id: string) =>
    recap.seen[id].entries.some(({ type }) => type === "roll.amended");
  // A line shows no note.
  const unshown = (id: string) => recap.unshown[id]?.filter((part) => part !== "note");
  return rolls.length === 0 ? null : (
    <Section title={title}>
      <ul class="rows tight">
        {rolls.map((roll) => (
          <li key={roll.id} class={roll.voided ? "voided" : undefined}>
            <UnshownTag parts={unshown(roll.id)} />
            <RollLine roll={roll as P.OpenRoll} amended={amended(roll.id)} />
          </li>
        ))}
      </ul>
    </Section>
  );
}

function Story({ recap }: { recap: P.Recap }) {
  const { session, wounds } = recap;
  const address = pageAddress(`audit?view=rolls&session=${session.id}`, table.link);
  return (
    <div class="stack recap">
      <p>
        <b>{session.name}</b> <span class="hint">{dateOf(session.started)}</span>
      </p>
      <dl class="tally">
        {TALLIES.map((count) => (
          <div key={count}>
            <dt>{tallyName[count](session[count])}</dt>
            <dd>{session[count]}</dd>
          </div>
        ))}
      </dl>
      <Rolls recap={recap} list="criticals" />
      {wounds.length > 0 && (
        <Section title={t.wounds}>
          <RecapWounds recap={recap} />
        </Section>
      )}
      <Rolls recap={recap} list="worn" />
      <Rolls recap={recap} list="corrected" />
      <footer class="form-actions">
        <a class="button" href={address} target="_blank" rel="noopener">
          <Icon name="search" />
          {t.whole}
        </a>
      </footer>
    </div>
  );
}

export function Recap() {
  const last = useLoading(lastRecap, []);
  return (
    <Dialog title={words.recap} onClose={close} wide>
      <Loaded of={last}>
        {(recap) => recap ? <Story recap={recap} /> : <p class="empty">{t.none}</p>}
      </Loaded>
    </Dialog>
  );
}
