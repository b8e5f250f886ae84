/** Fails if modules import each other in a circle, even for types alone. Deno supplies the graph. */
import { globSync } from "node:fs";
import { fileURLToPath, pathToFileURL } from "node:url";

type Link = { specifier: string };
type Module = Link & { dependencies?: { code?: Link; type?: Link }[] };

/** What each module under `folder` imports, by URL. */
function importGraph(folder: string): Map<string, string[]> {
  // `deno info` takes one root, so give it one that imports every file.
  const root = Deno.makeTempFileSync({ suffix: ".ts" });
  const files = globSync("**/*.{ts,tsx}", { cwd: folder, exclude: ["node_modules"] });
  const imports = files.map((file) => `import "${pathToFileURL(`${folder}/${file}`)}";`);
  Deno.writeTextFileSync(root, imports.join("\n"));
  const args = ["info", "--json", "--config", `${folder}/deno.json`, root];
  const { stdout } = new Deno.Command(Deno.execPath(), { args, stderr: "inherit" }).outputSync();
  Deno.removeSync(root);
  const modules: Module[] = JSON.parse(new TextDecoder().decode(stdout)).modules;
  return new Map(modules.map(({ specifier, dependencies = [] }) => [
    specifier,
    dependencies.flatMap(({ code, type }) => (code ?? type)?.specifier ?? []),
  ]));
}

/** At least one circle of each tangle, as a path that ends where it starts. */
function findCircles(graph: Map<string, string[]>): string[][] {
  const circles: string[][] = [];
  const done = new Set<string>();
  function visit(module: string, path: string[]) {
    if (path.includes(module)) circles.push([...path.slice(path.indexOf(module)), module]);
    else if (!done.has(module)) {
      for (const next of graph.get(module) ?? []) visit(next, [...path, module]);
      done.add(module);
    }
  }
  for (const module of graph.keys()) visit(module, []);
  return circles;
}

if (import.meta.main) {
  const web = new URL("..", import.meta.url);
  for (const circle of findCircles(importGraph(fileURLToPath(web)))) {
    console.error(`Import circle: ${circle.join(" -> ").replaceAll(web.href, "")}`);
    Deno.exitCode = 1;
  }
}
