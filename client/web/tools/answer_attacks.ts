/** Says which rolls, given as JSON on standard input, are attacks, for a test to compare. */
import type * as P from "@/generated/protocol.ts";
import { isAttack } from "@/rolls/kinds/TestRoll.tsx";

const rolls: P.OpenRoll[] = await new Response(Deno.stdin.readable).json();
console.log(JSON.stringify(rolls.map((roll) => roll.kind === "test" && isAttack(roll))));
