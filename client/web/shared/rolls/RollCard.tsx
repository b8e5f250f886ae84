import type { ComponentChildren } from "preact";
import type * as P from "../generated/protocol.ts";
import { listOf, strings, timeOf } from "../i18n.ts";
import type { Tick } from "../proof/witness.ts";
import { classes } from "../ui/classes.ts";
import { Icon, type IconName } from "../ui/Icon.tsx";
import { codeName, common, correctionName, severityName, visibilityName } from "../words.ts";
import { RollResult } from "./RollResult.tsx";
import type { Standing } from "./standing.ts";
import { figuresOf, rollerOf, type RollNames, subjectOf, verdictOf } from "./verdict.ts";

const t = strings({
  physical: ["Physical dice", "Dés physiques"],
  revealed: ["Revealed", "Révélé"],
  verified: ["Verified", "Vérifié"],
  failed: ["Does not match its proof", "Ne correspond pas à sa preuve"],
  applied: (harm: string) => [`Applied: ${harm}`, `Appliqué : ${harm}`],
  before: ["Before:", "Avant :"],
  beats: (names: string) => [`Beats ${names}`, `L’emporte sur ${names}`],
  beatsNobody: ["Beats nobody", "Ne l’emporte sur personne"],
});

export interface RollCardProps {
  roll: P.RollView;
  /** Names the sender, and those whom a roll beats. */
  state?: P.StateView;
  /** The roll's entry, for what a masked roll does not carry. */
  entry?: RollNames & { at?: string; note?: string };
  earlier?: P.RollView[];
  applied?: P.Severity;
  tick?: Tick;
  /** Plays the landing. */
  fresh?: boolean;
  large?: boolean;
  /** Its actions. */
  children?: ComponentChildren;
}

/** A standing's share of the props: `<RollCard {...cardOf(standing)} />`. */
export function cardOf({ roll, anchor, latest, earlier, applied }: Standing): RollCardProps {
  return { roll, earlier, applied, entry: { ...anchor, note: latest.note } };
}

function Tags({ roll, earlier = [], applied, tick }: RollCardProps) {
  const whole = roll.masked ? undefined : roll;
  const amended = earlier.length > (whole?.overruled ? 1 : 0);
  const tags: [shown: unknown, icon: IconName, text: string, tone?: string][] = [
    [roll.voided, "undo", correctionName.voided, "bad"],
    [whole?.overruled, "crown", correctionName.overruled, "gold"],
    [amended, "quill", correctionName.amended, "gold"],
    [whole?.revealed, "public", t.revealed, "veiled"],
    [
      roll.visibility !== "public" && !whole?.revealed,
      roll.visibility,
      visibilityName[roll.visibility],
      "veiled",
    ],
    [whole?.kind === "test" && whole.hide_dc, "blind", common.hiddenDc, "veiled"],
    [whole?.physical, "physical", t.physical],
    [applied, applied!, applied ? t.applied(severityName[applied].toLowerCase()) : ""],
    [tick === "verified", "check", t.verified, "good"],
    [tick === "failed", "warning", t.failed, "bad"],
  ];
  const shown = tags.filter(([shown]) => shown);
  return shown.length === 0 ? null : (
    <p class="tags">
      {shown.map(([, icon, text, tone]) => (
        <span key={text} class={classes("tag", tone)}>
          <Icon name={icon} />
          {text}
        </span>
      ))}
    </p>
  );
}

function earlierText(roll: P.RollView): string {
  const skill = !roll.masked && roll.kind === "test" && roll.skill && codeName[roll.skill];
  return [skill, figuresOf(roll), verdictOf(roll).word].filter(Boolean).join(", ");
}

/** Any roll, as this seat sees it. It scales with the font size around it. */
export function RollCard(props: RollCardProps) {
  const { roll, state, entry, earlier = [], fresh, large, children } = props;
  const whole = roll.masked ? undefined : roll;
  const at = whole?.at ?? entry?.at;
  const beaten = whole?.kind === "test" &&
    whole.beats?.map((id) => state?.characters[id]?.name ?? "…");
  const notes = [whole?.note, entry?.note].filter(Boolean);
  return (
    <article
      class={classes(
        "roll",
        `roll-${roll.kind}`,
        verdictOf(roll, state).tone,
        roll.voided && "voided",
        fresh && "fresh",
        large && "large",
      )}
      data-roll={roll.id}
    >
      <header>
        <p>
          <b>{rollerOf(roll, entry, state)}</b> <span>{subjectOf(roll, entry)}</span>{" "}
          {whole?.label && <i>{whole.label}</i>}
        </p>
        {at && <time dateTime={at}>{timeOf(at)}</time>}
      </header>
      <RollResult roll={roll} />
      {beaten && <p class="roll-aside">{beaten.length ? t.beats(listOf(beaten)) : t.beatsNobody}
      </p>}
      {earlier.map((version, index) => (
        <p key={index} class="roll-aside">
          {t.before} <s>{earlierText(version)}</s>
        </p>
      ))}
      {notes.map((note, index) => <p key={index} class="roll-note">{note}</p>)}
      <Tags {...props} />
      {children && <footer class="cluster">{children}</footer>}
    </article>
  );
}
