/** A wear test: a track's die, which steps down on a low face. */
import type * as P from "../../generated/protocol.ts";
import { strings } from "../../i18n.ts";
import { Icon } from "../../ui/Icon.tsx";
import { kindName, outcomeName, wearWords } from "../../words.ts";
import { Dice } from "../Die.tsx";
import { edgeText } from "../wording.ts";
import { edgeOf, fitsItsEdge, keptAmong, type Kind } from "./kind.ts";
import { Reading } from "./pieces.tsx";

const t = strings({ becomes: ["becomes", "devient"] });

const TONES = { holds: "good", degrades: "bad", spent: "dire" } as const;

export const wear: Kind<P.WearRoll> = {
  asked: (command) =>
    command.type === "roll.wear" && { edge: edgeOf(command), track: command.track },
  askedInText: (command, { edge, track }) => ({ edge: edgeOf(command, edge), track }),
  faces: (roll) => keptAmong(roll.die, roll),
  tossed: (roll) =>
    wear.faces(roll).map((die) =>
      die.dropped || roll.outcome === "holds" ? die : { ...die, wornTo: roll.die_after }
    ),
  // A blind track that was already spent throws nothing.
  throwsItsDice: (roll) => roll.die ? fitsItsEdge(roll) : roll.faces.length === 0,
  named: ({ track }) => [track],
  amendable: () => false,
  rulings: () => [],
  outcomeNames() {
    const { holds, degrades, spent } = outcomeName;
    return { holds, degrades, spent };
  },

  account({ track_name, die, die_after, threshold, wear_ends, outcome, edge }) {
    const highest = die === 4 && wear_ends === "d4_on_1" ? 1 : threshold;
    return {
      subject: `${kindName.wear} · ${track_name}`,
      verdict: outcomeName[outcome],
      tone: TONES[outcome],
      ...die > 0 && {
        figures: outcome === "degrades" ? `D${die} → D${die_after}` : `D${die}`,
        remarks: [highest === 1 ? wearWords.onOne : wearWords.upTo(highest), edgeText(edge)],
      },
    };
  },

  sums: () => [],

  Result({ roll, verdict, remarks }) {
    const { die, outcome } = roll;
    if (!die) return <Reading verdict={verdict} dice={null} />;
    const tone = outcome === "spent" ? "blood" : "bone";
    return (
      <Reading
        verdict={verdict}
        terms={remarks}
        dice={<Dice faces={wear.faces(roll)} tone={tone} cracked={outcome !== "holds"} />}
      >
        <p class="figures">
          <b class="total">D{die}</b>
          {outcome === "degrades" && (
            <>
              <Icon name="right" />
              <span class="visually-hidden">{` ${t.becomes} `}</span>
              <b class="total">D{roll.die_after}</b>
            </>
          )}
        </p>
      </Reading>
    );
  },
};
