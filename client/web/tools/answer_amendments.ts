/** Answers cases from standard input with the console's forecast, for a test to compare. */
import { afterSkillChange } from "../gm/corrections/skillChange.ts";

const cases: Parameters<typeof afterSkillChange>[] = await new Response(Deno.stdin.readable).json();

console.log(JSON.stringify(cases.map((each) => afterSkillChange(...each))));
