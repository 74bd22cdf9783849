// The bundles of src/bundles, and one for each game. What several need goes into files that they share.

import { readdirSync } from "node:fs";
import { basename, join, parse } from "node:path";
import { lowering, lowerStyles } from "../compat/lower.mjs";
import { compile, repository } from "./compile.mjs";
import { discovery, games, source } from "./discovery.mjs";
import { add, addFingerprinted } from "./output.mjs";
import { wordsOf } from "./words.mjs";

const pages = join(source, "bundles");
const entryPoints = Object.fromEntries([
  ...readdirSync(pages).map((file) => [parse(file).name, join(pages, file)]),
  ...Object.keys(games).map((key) => [`game-${key}`, `discovered:game:${key}`]),
]);

const { outputFiles, metafile } = await compile({
  entryPoints,
  splitting: true,
  metafile: true,
  entryNames: "[name]-[hash]",
  chunkNames: "shared-[hash]",
  // esbuild shares scripts between bundles, but not styles. So each script gets a sheet of its own, below.
  loader: { ".css": "empty" },
  plugins: [discovery, lowering],
});
const scripts = new Map(Object.entries(metafile.outputs).map(([path, each]) => [basename(path), each]));
for (const { path, text } of outputFiles) add(basename(path), text);

const nameOf = (script) => script.replace(/-\w+\.js$/, "");
const sourcesOf = (script) => Object.keys(scripts.get(script).inputs);
const importsOf = (file) => metafile.inputs[file]?.imports.map(({ path }) => path) ?? [];

/** Every source file in the order of import, which is the order of the cascade. */
const inOrder = new Set();
function visit(file) {
  if (!inOrder.has(file) && inOrder.add(file)) importsOf(file).forEach(visit);
}
visit("frontend/src/mount.ts");
for (const { entryPoint } of scripts.values()) if (entryPoint) visit(entryPoint);

async function sheetOf(script) {
  const imported = sourcesOf(script).flatMap(importsOf);
  const parts = [...inOrder].filter((file) => file.endsWith(".css") && imported.includes(file));
  if (!parts.length) return undefined;
  const contents = parts.map((file) => `@import "./${file}";`).join("");
  const { outputFiles } = await compile({
    stdin: { contents, loader: "css", resolveDir: repository },
    loader: { ".webp": "file" },
    assetNames: "[name]-[hash]",
  });
  const sheet = outputFiles.find(({ path }) => path.endsWith(".css"));
  for (const picture of outputFiles) if (picture !== sheet) add(basename(picture.path), picture.contents);
  return addFingerprinted(`${nameOf(script)}.css`, lowerStyles(sheet.text));
}

const sheets = new Map();
for (const script of scripts.keys()) sheets.set(script, await sheetOf(script));

/** Returns the script after everything that it imports, which is the order that their styles need. */
const withImports = (script) => [
  ...new Set([...scripts.get(script).imports.flatMap(({ path }) => withImports(basename(path))), script]),
];

const scriptsOf = (name) => withImports([...scripts.keys()].find((script) => nameOf(script) === name));

function describe(name) {
  const needed = scriptsOf(name);
  // These are only ever added to another bundle, which has the words that they share.
  const base = name.startsWith("game-")
    ? "match"
    : { audit: "match", pad: "match", "rules-dialog": "app" }[name];
  const spokenFor = base ? scriptsOf(base) : [];
  const words = wordsOf(needed.filter((script) => !spokenFor.includes(script)).flatMap(sourcesOf));
  return {
    scripts: needed,
    styles: needed.flatMap((script) => sheets.get(script) ?? []),
    words: Object.fromEntries(
      words.map(([code, text]) => [code, addFingerprinted(`${name}.${code}.js`, text)]),
    ),
  };
}

/** Every bundle by name, in the shape of `Bundle` in config/site/build.py. */
export const bundles = Object.fromEntries(Object.keys(entryPoints).map((name) => [name, describe(name)]));
