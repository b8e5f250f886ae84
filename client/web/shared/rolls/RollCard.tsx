import type { ComponentChildren } from "preact";
import type * as P from "../generated/protocol.ts";
import { listOf, strings, timeOf } from "../i18n.ts";
import { NoteCard } from "../notes/NoteCard.tsx";
import type { Note } from "../notes/notes.ts";
import { Portrait } from "../pictures/Picture.tsx";
import type { Tick } from "../proof/witness.ts";
import { classes } from "../ui/classes.ts";
import { Clipped } from "../ui/Clipped.tsx";
import { Icon, type IconName } from "../ui/Icon.tsx";
import { codeName, markName, rollWords, severityName } from "../words.ts";
import { type Cast, labelled } from "./cast.ts";
import { Die } from "./Die.tsx";
import { Reading } from "./kinds/pieces.tsx";
import { type History, type Mark, narrateRoll, type ToldRoll } from "./narration.ts";
import { kindOf } from "./registry.ts";
import type { Standing } from "./standing.ts";
import { joined } from "./wording.ts";

const t = strings({
  verified: ["Verified", "Vérifié"],
  failed: ["Does not match its proof", "Ne correspond pas à sa preuve"],
  but: (parts: string) => [`Verified, except ${parts}`, `Vérifié, sauf ${parts}`],
});

const partName = strings({
  text: ["how the text was read", "la lecture du texte"],
  sheet: ["the sheet", "la fiche"],
  dc: ["the DC", "la DC"],
  track: ["the track’s die", "le dé de la jauge"],
  cited: ["the opposing roll", "le jet adverse"],
  correction: ["the GM’s correction", "la correction du MJ"],
});

/** A tick is about the roll as first made, so it does not cover a later correction. */
function tickText(tick: Exclude<Tick, "failed">, marks: Mark[]): string {
  const parts = new Set(tick === "verified" ? [] : tick);
  if (marks.includes("amended") || marks.includes("overruled")) parts.add("correction");
  return parts.size ? t.but(listOf([...parts].map((part) => partName[part]))) : t.verified;
}

const MARK_LOOKS: Record<Mark, [icon: IconName, tone?: string]> = {
  voided: ["undo", "bad"],
  overruled: ["crown", "gold"],
  amended: ["quill", "gold"],
  revealed: ["public", "veiled"],
  public: ["public"],
  private: ["private", "veiled"],
  blind: ["blind", "veiled"],
  secret: ["secret", "veiled"],
  hidden_dc: ["blind", "veiled"],
  physical: ["physical"],
};

export interface RollCardProps {
  roll: P.RollView;
  /** Names the sender and those whom a roll beats, and tells namesakes apart. */
  state?: Cast;
  history?: History;
  earlier?: P.RollView[];
  applied?: P.Severity;
  notes?: Note[];
  tick?: Tick;
  /** Plays the landing. */
  fresh?: boolean;
  large?: boolean;
  /** Its actions. */
  children?: ComponentChildren;
}

/** A standing's share of the props: `<RollCard {...cardOf(standing)} />`. */
export function cardOf({ roll, history, earlier, applied, notes }: Standing): RollCardProps {
  return { roll, history, earlier, applied, notes };
}

function Tag({ icon, tone, text }: { icon: IconName; tone?: string; text: string }) {
  return (
    <span class={classes("tag", tone)}>
      <Icon name={icon} />
      {text}
    </span>
  );
}

export function MarkTag({ mark }: { mark: Mark }) {
  const [icon, tone] = MARK_LOOKS[mark];
  return <Tag icon={icon} tone={tone} text={markName[mark]} />;
}

function Tags({ marks, applied, tick }: { marks: Mark[]; applied?: P.Severity; tick?: Tick }) {
  if (!marks.length && !applied && !tick) return null;
  return (
    <p class="tags">
      {marks.map((mark) => <MarkTag key={mark} mark={mark} />)}
      {applied && (
        <Tag icon={applied} text={rollWords.applied(severityName[applied].toLowerCase())} />
      )}
      {tick && tick !== "failed" && <Tag icon="check" tone="good" text={tickText(tick, marks)} />}
      {tick === "failed" && <Tag icon="warning" tone="bad" text={t.failed} />}
    </p>
  );
}

function Result({ roll, told: { verdict, remarks } }: { roll: P.RollView; told: ToldRoll }) {
  if (!roll.masked) return kindOf(roll).Result({ roll, verdict, remarks });
  const dice = (
    <div class="dice">
      <Die sides={20} face="?" tone="hollow" />
    </div>
  );
  return <Reading verdict={verdict} dice={dice} />;
}

function earlierText(roll: P.RollView, cast?: Cast): string {
  const { figures, verdict } = narrateRoll(roll, cast);
  const skill = !roll.masked && kindOf(roll).account(roll).skill;
  return joined([skill && codeName[skill], figures, verdict]);
}

/** Any roll, as this seat sees it. It scales with the font size around it. */
export function RollCard(props: RollCardProps) {
  const { roll, state, history, earlier = [], applied, tick, fresh, large, children } = props;
  const told = narrateRoll(roll, state, history);
  const at = roll.masked ? history?.at : roll.at;
  return (
    <article
      class={classes(
        "roll",
        `roll-${roll.kind}`,
        told.tone,
        roll.voided && "voided",
        fresh && "fresh",
        large && "large",
      )}
      data-roll={roll.id}
    >
      <header>
        <p>
          {!roll.masked && <Portrait of={state?.characters[roll.character ?? ""]} />}
          <b>
            <Clipped text={told.who} />
          </b>{" "}
          <span>
            <Clipped text={told.subject} />
          </span>{" "}
          {told.label && <i>{told.label}</i>}
        </p>
        {at && <time dateTime={at}>{timeOf(at)}</time>}
      </header>
      <Result roll={labelled(roll, state)} told={told} />
      {told.beats && <p class="roll-aside">{told.beats}</p>}
      {earlier.map((version, index) => (
        <p key={index} class="roll-aside">
          {rollWords.before} <s>{earlierText(version, state)}</s>
        </p>
      ))}
      {told.notes.map((note, index) => <p key={index} class="roll-note">{note}</p>)}
      {props.notes?.map((note) => <NoteCard key={note.note} note={note} />)}
      <Tags marks={told.marks} applied={applied} tick={tick} />
      {children && <footer class="cluster">{children}</footer>}
    </article>
  );
}
