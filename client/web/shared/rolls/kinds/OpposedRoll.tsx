/** An opposed test: two tests, and the higher wins. A dodge or a block is one. */
import type * as P from "../../generated/protocol.ts";
import { numeral, strings } from "../../i18n.ts";
import { classes } from "../../ui/classes.ts";
import { codeName, kindName, opposedWords as t } from "../../words.ts";
import { Dice, Die } from "../Die.tsx";
import { joined, modifierText, titled, versus } from "../wording.ts";
import {
  type Account,
  edgeOf,
  type Fields,
  fitsItsEdge,
  given,
  keptAmong,
  type Kind,
} from "./kind.ts";
import { naturalTone, Reading, Terms } from "./pieces.tsx";

const ruling = strings({
  wins: (name: string) => [`${name} wins instead`, `${name} l’emporte plutôt`],
});

const sideName = strings({
  first: ["The first side wins", "Le premier camp l’emporte"],
  second: ["The second side wins", "Le second camp l’emporte"],
});

function askedOf(side: P.OpposedSide): Fields {
  if (side.roll) return { roll: side.roll };
  const named = given({ character: side.character, skill: side.skill });
  return { ...named, roll: null, physical: false, edge: edgeOf(side) };
}

function contest(roll: P.OpposedRoll, own: P.SideView, other: P.SideView) {
  const tied = own.total === other.total && !roll.overruled;
  return {
    figures: `${numeral(own.total)} ${versus(numeral(other.total))}`,
    remarks: tied ? [roll.coin ? t.coin : t.tie] : [],
  };
}

/** A dodge or a block is the defender's roll, whichever side it is. */
function parry(roll: P.OpposedRoll): Account | undefined {
  if (!roll.attacker) return;
  const attacker = roll[roll.attacker];
  const defender = roll.attacker === "first" ? roll.second : roll.first;
  const [skill, won] = [defender.skill, roll.outcome !== roll.attacker];
  if (skill !== "ESQUIVE" && skill !== "BLOCAGE") return;
  const verdicts = skill === "ESQUIVE" ? [t.notDodged, t.dodged] : [t.notBlocked, t.blocked];
  return {
    ...contest(roll, defender, attacker),
    subject: joined([codeName[skill], versus(attacker.character_name)], " "),
    verdict: verdicts[Number(won)],
    tone: won ? "good" : "bad",
    actor: defender.character_name ?? "",
    foe: attacker.character,
  };
}

function Side({ side, wins }: { side: P.SideView; wins: boolean }) {
  const skill = side.skill ? [codeName[side.skill]] : [];
  return (
    <div class={classes("side", wins && "wins", side.roll && "cited")}>
      <Dice faces={keptAmong(20, side)} tone={naturalTone(side)} />
      <div>
        <p>
          <b class="total">{numeral(side.total)}</b> <span>{side.character_name}</span>
        </p>
        <Terms terms={side.modifiers.length ? side.modifiers.map(modifierText) : skill} />
      </div>
    </div>
  );
}

export const opposed: Kind<P.OpposedRoll> = {
  asked(command) {
    if (command.type !== "roll.opposed") return false;
    const { first, second, attacker = null } = command;
    const physical = !!(first.faces || second.faces);
    return { first: askedOf(first), second: askedOf(second), attacker, physical };
  },
  faces: ({ first, second }) =>
    [first, second].flatMap((side) => side.roll || side.physical ? [] : keptAmong(20, side)),
  throwsItsDice: ({ first, second }) => fitsItsEdge(first) && fitsItsEdge(second),
  followsLaterDraws: ({ coin, outcome }, draw) =>
    !coin || outcome === (draw(2) === 1 ? "first" : "second"),
  citedRolls: ({ first, second }) => [first, second].flatMap(({ roll }) => roll ?? []),
  named: ({ first, second }) => [first.character, second.character],
  amendable: ({ first, second }) => !first.roll || !second.roll,
  rulings(roll, nameOf) {
    const loser = roll.outcome === "first" ? "second" : "first";
    return [[loser, ruling.wins(nameOf(roll[loser].character) || "D20")]];
  },
  outcomeNames: () => sideName,

  account: (roll) =>
    parry(roll) ?? {
      ...contest(roll, roll.first, roll.second),
      subject: titled(kindName.opposed, roll.purpose),
      verdict: t.wins(roll[roll.outcome].character_name ?? t[roll.outcome]),
    },

  Result: ({ roll, verdict, remarks }) => (
    <>
      <div class="sides">
        <Side side={roll.first} wins={roll.outcome === "first"} />
        <Side side={roll.second} wins={roll.outcome === "second"} />
      </div>
      <Reading
        verdict={verdict}
        terms={remarks}
        dice={roll.coin && (
          <div class="dice coin">
            <Die sides={2} face="A" tone="gold" />
          </div>
        )}
      />
    </>
  ),
};
