import { deepStrictEqual } from "node:assert";
import { shortForms } from "./fight.ts";

Deno.test("no two bands have the same mark", () => {
  const marks = (...kinds: string[]) => kinds.map((kind) => shortForms(kinds).get(kind));
  deepStrictEqual(marks("Loup", "Écorcheur des marais", "狼"), ["Lou", "Éco", "狼"]);
  deepStrictEqual(marks("Garde du palais", "Garde noir", "Rat"), ["Gpa", "Gno", "Rat"]);
  deepStrictEqual(marks("Loup", "Louve"), ["Lup", "Lve"]);
  deepStrictEqual(marks("Garde du roi", "Garçon du roi"), ["G·A", "G·B"]);
});
