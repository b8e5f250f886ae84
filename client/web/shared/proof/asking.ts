/** What a command binds the server to, so that it has no choice left once it knows the nonce. */
import type * as P from "../generated/protocol.ts";
import { canonical } from "./hashes.ts";

export type NewRoll = P.RollTest | P.RollOpposed | P.RollDamage | P.RollWear | P.RollText;

type Fields = Record<string, unknown>;

export interface Asked {
  /** The roll as first made has these, at every depth. */
  fields: Fields;
  /** A GM's roll turns secret by itself when it involves something hidden. */
  mayBeSecret: boolean;
}

const given = (fields: Fields): Fields =>
  Object.fromEntries(Object.entries(fields).filter(([, value]) => (value ?? null) !== null));

function edgeOf({ advantages = 0, disadvantages = 0 }: P.Throw, typed?: P.Edge): P.Edge {
  const net = advantages - disadvantages + Number(typed === "advantage") -
    Number(typed === "disadvantage");
  return net === 0 ? "plain" : net > 0 ? "advantage" : "disadvantage";
}

function sideOf(side: P.OpposedSide): Fields {
  if (side.roll) return { roll: side.roll };
  const named = given({ character: side.character, skill: side.skill });
  return { ...named, roll: null, physical: false, edge: edgeOf(side) };
}

/** From a free roll's standard spelling, such as `4D6kh3-1D4+1 # label`. */
function groupsIn(spelling: string): P.DiceGroupView[] {
  const groups = spelling.split("#")[0].matchAll(/(-?)(\d+)D(\d+)(?:k([hl])(\d+))?/g);
  return [...groups].map(([, minus, count, sides, end, keep]) => ({
    count: Number(count),
    sides: Number(sides),
    sign: minus ? -1 : 1,
    keep: Number(keep ?? count),
    highest: end !== "l",
  }));
}

function typedFields(
  command: P.RollText,
  { kind, edge, dice, text, character }: P.Preview,
): Fields {
  if (kind === "free") return given({ kind, character, dice: groupsIn(text) });
  const thrown = { kind, edge: edgeOf(command, edge) };
  if (kind === "wear") return thrown;
  return given({ ...thrown, character, die: kind === "damage" ? dice[0] : null });
}

function fieldsOf(command: Exclude<NewRoll, P.RollText>): Fields {
  if (command.type === "roll.opposed") {
    const { first, second, attacker = null } = command;
    return { kind: "opposed", first: sideOf(first), second: sideOf(second), attacker };
  }
  const edge = edgeOf(command);
  if (command.type === "roll.wear") return { kind: "wear", edge, track: command.track };
  if (command.type === "roll.damage") {
    const { character, target, die } = command;
    return given({ kind: "damage", edge, character, target, die });
  }
  const { character, skill, request } = command;
  return given({ kind: "test", edge, character, skill, request });
}

/**
 * Undefined for a roll that uses no key: its nonce would only show the host the next roll.
 * A page cannot read typed text, so `read` has the server say what it means before it has the nonce.
 */
export async function askedBy(
  command: NewRoll,
  role: P.Role,
  read: (command: P.RollText) => Promise<P.Preview>,
): Promise<Asked | undefined> {
  const throws = command.type === "roll.opposed" ? [command.first, command.second] : [command];
  if (command.visibility === "secret" || throws.some(({ faces }) => faces)) return undefined;
  let visibility: NewRoll["visibility"] = command.visibility;
  let fields: Fields;
  if (command.type === "roll.text") {
    const preview = await read(command);
    if (preview.visibility === "secret" && role === "gm") return undefined;
    if (preview.text.startsWith("/")) visibility = preview.visibility;
    fields = typedFields(command, preview);
  } else fields = fieldsOf(command);
  return {
    fields: { ...fields, ...given({ visibility }), physical: false },
    mayBeSecret: role === "gm" && !visibility && !fields.request,
  };
}

function has(whole: object, part: Fields): boolean {
  return Object.entries(part).every(([key, due]) => {
    const found = (whole as Fields)[key] ?? null;
    const isPart = due && typeof due === "object" && !Array.isArray(due);
    return isPart ? has(found ?? {}, due as Fields) : canonical(found) === canonical(due);
  });
}

/** A masked roll is held to the little that it shows. */
export function isMetBy({ fields }: Asked, roll: P.RollView): boolean {
  const due = Object.entries(fields).filter(([key]) => !roll.masked || key in roll);
  return has(roll, Object.fromEntries(due));
}
