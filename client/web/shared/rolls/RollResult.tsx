/** The dice, the verdict and the sums of each kind of roll. */
import type { ComponentChildren } from "preact";
import type * as P from "../generated/protocol.ts";
import { numeral, strings } from "../i18n.ts";
import { classes } from "../ui/classes.ts";
import { Icon } from "../ui/Icon.tsx";
import { codeName, edgeName } from "../words.ts";
import { Dice, Die, type DieTone } from "./Die.tsx";
import { facesOf, keptAmong } from "./faces.ts";
import { barOf, criticalOf, isAttack, modifierText, verdictOf } from "./verdict.ts";

const t = strings({
  becomes: ["becomes", "devient"],
  wearsOn: (
    threshold: number,
  ) =>
    threshold === 1
      ? ["wears on 1", "s’use sur 1"]
      : [`wears on ${threshold} or less`, `s’use sur ${threshold} ou moins`],
  coin: ["A tie, settled by a coin", "Égalité, jouée à pile ou face"],
  tie: ["A tie goes to the attacker", "L’égalité profite à l’attaquant"],
});

function naturalTone({ critical, kept }: { critical: boolean; kept: number }): DieTone {
  return !critical ? "bone" : kept === 1 ? "blood" : "gold";
}

function Terms({ terms }: { terms: (string | false)[] }) {
  const given = terms.filter(Boolean);
  return given.length === 0
    ? null
    : <p class="terms">{given.map((term, index) => <span key={index}>{`${term} `}</span>)}</p>;
}

const edgeTerm = ({ edge }: { edge: P.Edge }) => edge !== "plain" && edgeName[edge].toLowerCase();

function Side({ side, wins }: { side: P.SideView; wins: boolean }) {
  return (
    <div class={classes("side", wins && "wins")}>
      <Dice faces={keptAmong(20, side)} tone={naturalTone(side)} />
      <div>
        <p>
          <b class="total">{numeral(side.total)}</b> {side.character_name}
        </p>
        <Terms
          terms={side.modifiers.length
            ? side.modifiers.map(modifierText)
            : [!!side.skill && codeName[side.skill]]}
        />
      </div>
    </div>
  );
}

function Layout(
  props: { roll: P.RollView; dice: ComponentChildren; children?: ComponentChildren },
) {
  return (
    <div class="result">
      {props.dice}
      <div class="reading">
        <p class="verdict">{verdictOf(props.roll).word}</p>
        {props.children}
      </div>
    </div>
  );
}

export function RollResult({ roll }: { roll: P.RollView }) {
  if (roll.masked) {
    return (
      <Layout
        roll={roll}
        dice={
          <div class="dice">
            <Die sides={20} face="?" tone="hollow" />
          </div>
        }
      />
    );
  }
  const faces = facesOf(roll);
  switch (roll.kind) {
    case "test":
      return (
        <Layout roll={roll} dice={<Dice faces={faces} tone={naturalTone(roll)} />}>
          <p class="figures">
            <b class="total">{numeral(roll.total)}</b> {barOf(roll)}
          </p>
          <Terms
            terms={[
              isAttack(roll) && criticalOf(roll),
              ...roll.modifiers.map(modifierText),
              edgeTerm(roll),
            ]}
          />
        </Layout>
      );
    case "damage":
      return (
        <Layout
          roll={roll}
          dice={<Dice faces={faces} tone={roll.outcome === "fatigue" ? "bone" : "blood"} />}
        >
          <Terms terms={[edgeTerm(roll)]} />
        </Layout>
      );
    case "wear": {
      const worn = roll.outcome !== "holds";
      const tone = roll.outcome === "spent" ? "blood" : "bone";
      return (
        <Layout
          roll={roll}
          dice={faces.length > 0 && <Dice faces={faces} tone={tone} cracked={worn} />}
        >
          {roll.die > 0 && (
            <p class="figures">
              <b class="total">D{roll.die}</b>
              {roll.outcome === "degrades" && (
                <>
                  <Icon name="right" />
                  <span class="visually-hidden">{` ${t.becomes} `}</span>
                  <b class="total">D{roll.die_after}</b>
                </>
              )}
            </p>
          )}
          <Terms
            terms={[
              t.wearsOn(roll.die === 4 && roll.wear_ends === "d4_on_1" ? 1 : roll.threshold),
              edgeTerm(roll),
            ]}
          />
        </Layout>
      );
    }
    case "free":
      return (
        <Layout roll={roll} dice={<Dice faces={faces} />}>
          <Terms terms={roll.modifiers.map(modifierText)} />
        </Layout>
      );
    case "opposed": {
      const tied = roll.first.total === roll.second.total && !roll.overruled;
      return (
        <>
          <div class="sides">
            <Side side={roll.first} wins={roll.outcome === "first"} />
            <Side side={roll.second} wins={roll.outcome === "second"} />
          </div>
          <Layout
            roll={roll}
            dice={roll.coin && (
              <div class="dice coin">
                <Die sides={2} face="A" tone="gold" />
              </div>
            )}
          >
            <Terms terms={[tied && (roll.coin ? t.coin : t.tie)]} />
          </Layout>
        </>
      );
    }
  }
}
