/** Answers cases from standard input with the pages' rules, for a test to compare with Python's. */
import { successOdds } from "@/rules/odds.ts";
import { derive } from "@/rules/sheet.ts";

const cases: { sheets: Parameters<typeof derive>[]; tests: Parameters<typeof successOdds>[] } =
  await new Response(Deno.stdin.readable).json();

console.log(JSON.stringify({
  sheets: cases.sheets.map((sheet) => derive(...sheet)),
  tests: cases.tests.map((test) => successOdds(...test)),
}));
