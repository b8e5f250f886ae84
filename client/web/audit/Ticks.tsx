/** The rolls that this device checked as they were made. */
import type { RollStory } from "@/generated/protocol.ts";
import { refusedAs } from "@/http.ts";
import { strings } from "@/i18n.ts";
import { Section } from "@/ui/controls.tsx";
import { Icon } from "@/ui/Icon.tsx";
import { useLens } from "./lens.ts";
import { Loaded, useLoading } from "@/ui/loading.tsx";
import { RollGrid } from "./pieces.tsx";
import { figure } from "./words.ts";

const SHOWN = 3;

const t = strings({
  title: ["What this device checked", "Ce que cet appareil a vérifié"],
  none: [
    "No roll has been made from this device yet, so it has checked none.",
    "Aucun jet n’a encore été lancé depuis cet appareil : il n’en a donc vérifié aucun.",
  ],
  sound: (count: number) =>
    count === 1 ? ["One roll checked, and it is sound.", "Un jet vérifié, et il est régulier."] : [
      `${figure(count)} rolls checked, and all are sound.`,
      `${figure(count)} jets vérifiés, tous réguliers.`,
    ],
  failed: (failed: number, count: number) => [
    `Failed the check: ${figure(failed)} of ${
      figure(count)
    }. Download the record and ask the host.`,
    `Vérification échouée : ${figure(failed)} sur ${
      figure(count)
    }. Téléchargez le registre et interrogez l’hôte.`,
  ],
  how: [
    "Before you roll, the server commits to a hidden key. Your device adds a random number of its own, and the dice come from the two together. The server cannot choose your result, and you cannot foresee it. Your device then works the dice out again, and ticks the roll if they match.",
    "Avant votre jet, le serveur s’engage sur une clé cachée. Votre appareil y joint son propre nombre aléatoire, et les dés découlent des deux. Le serveur ne peut pas choisir votre résultat, ni vous le prévoir. Votre appareil refait ensuite le calcul, et coche le jet s’il concorde.",
  ],
});

export function Ticks() {
  const { ask, table } = useLens();
  const ticks = table.witness.ticks.value;
  const checked = Object.keys(ticks);
  const failed = checked.filter((id) => ticks[id] === "failed");
  const latest = useLoading(async (signal) => {
    const stories = (failed.length ? failed : checked).slice(-SHOWN).reverse().map((id) =>
      ask<RollStory>(`rolls/${id}`, {}, signal).then(({ roll }) => [roll], (error) => {
        // Another seat on this device made it, out of this one's sight.
        if (refusedAs(error, "not_found")) return [];
        throw error;
      })
    );
    return (await Promise.all(stories)).flat();
  }, [ask, ticks]);
  return (
    <Section title={t.title}>
      {checked.length === 0
        ? <p>{t.none}</p>
        : (
          <p class={`finding ${failed.length ? "bad" : "good"}`}>
            <Icon name={failed.length ? "warning" : "check"} />
            {failed.length ? t.failed(failed.length, checked.length) : t.sound(checked.length)}
          </p>
        )}
      <Loaded of={latest}>{(rolls) => <RollGrid rolls={rolls} />}</Loaded>
      <p class="hint prose">{t.how}</p>
    </Section>
  );
}
