// Bundles frontend/src and draws the art into frontend/static/bundle.

import { existsSync, mkdirSync, readdirSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { favicon, sprite } from "./art/sprite.mjs";
import { esbuildOptions, lowerScript, lowerStyles } from "./compat/lower.mjs";

const root = dirname(fileURLToPath(import.meta.url));
const source = join(root, "src");
const bundle = join(root, "static", "bundle");

const moduleAt = (stem) => [`${stem}.tsx`, `${stem}.ts`].find(existsSync);

const DISCOVERED = {
  games: { under: join(source, "games"), entry: "index" },
  features: { under: source, entry: "feature" },
};

/** `import all from "discovered:games"` gives each folder's default export, by the folder's name. */
const discovery = {
  name: "discovery",
  setup(bundler) {
    bundler.onResolve({ filter: /^discovered:/ }, ({ path }) => ({
      path: path.split(":")[1],
      namespace: "discovered",
    }));
    bundler.onLoad({ filter: /./, namespace: "discovered" }, ({ path }) => {
      const { under, entry } = DISCOVERED[path];
      const found = (existsSync(under) ? readdirSync(under).sort() : [])
        .map((folder) => [folder, moduleAt(join(under, folder, entry))])
        .filter(([, file]) => file);
      const imports = found.map(([, file], index) => `import m${index} from ${JSON.stringify(file)};`);
      const entries = found.map(([folder], index) => `${JSON.stringify(folder)}: m${index}`);
      return { contents: `${imports.join("")} export default {${entries}};`, resolveDir: source };
    });
  },
};

/** A server that is running never reads half a file. */
function publish(path, contents) {
  const draft = `${path}.${process.pid}.tmp`;
  writeFileSync(draft, contents);
  renameSync(draft, path);
}

const admin = moduleAt(join(source, "admin", "index"));
const { outputFiles } = await build({
  entryPoints: {
    app: join(source, "main.tsx"),
    study: join(source, "study.tsx"),
    worker: join(source, "worker", "index.ts"),
    ...(admin && { admin }),
  },
  outdir: bundle,
  bundle: true,
  minify: true,
  format: "esm",
  ...esbuildOptions,
  external: ["*.webp"],
  plugins: [discovery],
  write: false,
}).catch(() => process.exit(1)); // esbuild has already printed the errors

mkdirSync(bundle, { recursive: true });
for (const { path, text } of outputFiles)
  publish(path, (path.endsWith(".css") ? lowerStyles : lowerScript)(text));
publish(join(bundle, "art.svg"), sprite);
publish(join(bundle, "favicon.svg"), favicon);
