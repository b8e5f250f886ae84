/** Bundles each page folder (one that has a main.tsx), or only those named, into the package. */
import * as esbuild from "esbuild";
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { basename, join } from "node:path";

const WEB = join(import.meta.dirname!, "..");
const PAGES = join(WEB, "..", "arkadia_client", "pages");
const ASSETS = join(PAGES, "assets");
const SHIPPED = [
  "@fontsource/alegreya-sans",
  "@fontsource/grenze",
  "@noble/hashes",
  "@preact/signals",
  "preact",
  "uqr",
];

/** A running server sees the old file or the new one, never half of either. */
function replaceFile(path: string, content: Uint8Array | string) {
  const draft = join(PAGES, `.${Deno.pid}.draft`);
  writeFileSync(draft, content);
  renameSync(draft, path);
}

function html(page: string, assets: string[]): string {
  const asset = (ending: string) => `/assets/${assets.find((name) => name.endsWith(ending))}`;
  return `<!doctype html>
<html lang="en" data-page="${page}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1, viewport-fit=cover, interactive-widget=resizes-content">
<meta name="theme-color" content="#0e0b09">
<title>Arkadia</title>
<link rel="icon" href="${asset(".svg")}">
<link rel="stylesheet" href="${asset(".css")}">
<script type="module" src="${asset(".js")}"></script>
</head>
<body><noscript>Arkadia needs JavaScript. Arkadia a besoin de JavaScript.</noscript></body>
</html>
`;
}

async function build(page: string) {
  const { outputFiles } = await esbuild.build({
    absWorkingDir: WEB,
    entryPoints: [
      { in: `${page}/main.tsx`, out: page },
      { in: `${page}/style.css`, out: page },
      { in: "shared/styles/icon.svg", out: "icon" },
    ],
    tsconfigRaw: { compilerOptions: { jsx: "react-jsx", jsxImportSource: "preact" } },
    alias: { "@": "./shared" },
    loader: { ".woff2": "file", ".svg": "copy" },
    entryNames: "[name]-[hash]",
    publicPath: "/assets",
    outdir: ASSETS,
    target: ["chrome111", "firefox115", "safari16.4"],
    format: "esm",
    charset: "utf8",
    bundle: true,
    minify: true,
    write: false,
  });
  const assets = outputFiles.map((file) => basename(file.path));
  for (const file of outputFiles) replaceFile(file.path, file.contents);
  replaceFile(join(PAGES, `${page}.html`), html(page, assets));
  for (const name of readdirSync(ASSETS)) {
    const outdated = name.startsWith(`${page}-`) && !assets.includes(name);
    if (outdated) rmSync(join(ASSETS, name), { force: true });
  }
}

function licences(): string {
  const licence = (name: string) => readFileSync(join(WEB, "node_modules", name, "LICENSE"));
  return SHIPPED.map((name) => `==== ${name} ====\n\n${licence(name)}\n`).join("\n");
}

const known = readdirSync(WEB).filter((name) => existsSync(join(WEB, name, "main.tsx")));
const unknown = Deno.args.find((name) => !known.includes(name));
if (unknown) {
  console.error(`There is no page "${unknown}". The pages are: ${known.join(", ")}.`);
  Deno.exit(2);
}
mkdirSync(ASSETS, { recursive: true });
replaceFile(join(PAGES, "licences.txt"), licences());
// One broken page does not hold back the others.
const results = await Promise.allSettled((Deno.args.length ? Deno.args : known).map(build));
await esbuild.stop();
for (const result of results) {
  if (result.status === "fulfilled") continue;
  console.error(String(result.reason));
  Deno.exitCode = 1;
}
