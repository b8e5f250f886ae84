/** What a command binds the server to, so that it has no choice left once it knows the nonce. */
import type * as P from "../generated/protocol.ts";
import { type Fields, given } from "../rolls/kinds/kind.ts";
import { KINDS } from "../rolls/registry.ts";
import { canonical } from "./hashes.ts";
import { readsAlike } from "./plainText.ts";

export interface Asked {
  /** The roll as first made has these, at every depth. */
  fields: Fields;
  /** A GM's roll turns secret by itself when it involves something hidden. */
  mayBeSecret: boolean;
  command?: P.RollCommand;
  role?: P.Role;
  /** A typed roll's text, as the server read it. */
  spelt?: string;
  /** This device could not tell whether that reading is right. */
  unread?: boolean;
}

function fieldsOf(command: P.RollCommand): Fields {
  for (const [kind, { asked }] of Object.entries(KINDS)) {
    const fields = asked(command);
    if (fields) return { ...fields, kind };
  }
  throw new Error(`No kind of roll claims ${command.type}`);
}

/**
 * Undefined for a roll that uses no key: its nonce would only show the host the next roll.
 * A page reads little of typed text, so `read` has the server say what it means before it has the nonce.
 */
export async function askedBy(
  command: P.RollCommand,
  role: P.Role,
  read: (command: P.RollText) => Promise<P.Preview>,
): Promise<Asked | undefined> {
  if (command.visibility === "secret" || ("faces" in command && command.faces)) return undefined;
  let visibility: P.RollCommand["visibility"] = command.visibility;
  let fields: Fields, spelt: string | undefined, unread;
  if (command.type === "roll.text") {
    const preview = await read(command);
    if (preview.visibility === "secret" && role === "gm") return undefined;
    spelt = preview.text;
    unread = !readsAlike(command, preview);
    if (preview.text.startsWith("/")) visibility = preview.visibility;
    fields = { ...KINDS[preview.kind].askedInText?.(command, preview), kind: preview.kind };
  } else fields = fieldsOf(command);
  if (fields.physical) return undefined;
  return {
    fields: { ...fields, ...given({ visibility }), physical: false },
    mayBeSecret: role === "gm" && !visibility && !fields.request,
    command,
    role,
    spelt,
    unread,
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
