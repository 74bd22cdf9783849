// Modules that are made from what the folders hold.

import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const source = fileURLToPath(new URL("../src", import.meta.url));

/** Returns the path of `stem`.tsx or `stem`.ts in each folder that has one, by the folder's name. */
function modulesIn(parent, stem) {
  const found = readdirSync(parent)
    .sort()
    .map((folder) => [folder, ["tsx", "ts"].map((kind) => join(parent, folder, `${stem}.${kind}`))])
    .map(([folder, files]) => [folder, files.find(existsSync)]);
  return Object.fromEntries(found.filter(([, file]) => file));
}

export const games = modulesIn(join(source, "games"), "index");

const quote = JSON.stringify;

function byFolder(modules) {
  const found = Object.entries(modules);
  const imports = found.map(([, file], index) => `import m${index} from ${quote(file)};`);
  return `${imports.join("")} export default {${found.map(([folder], index) => `${quote(folder)}: m${index}`)}};`;
}

const MADE = {
  emblems: () => byFolder(modulesIn(join(source, "games"), "Emblem")),
  pads: () => byFolder(modulesIn(join(source, "games"), "Pad")),
  editors: () => byFolder(modulesIn(join(source, "games"), "Editor")),
  lucks: () => byFolder(modulesIn(join(source, "games"), "luck")),
  features: () => byFolder(modulesIn(source, "feature")),
  // A game's bundle imports what every table's page does, so that esbuild keeps that in one shared file.
  game: (key) =>
    `import "./mount"; import "./board"; import { loadedGames } from "./core/games";
     import game from ${quote(games[key])}; loadedGames[${quote(key)}] = game;`,
};

/** Resolves the imports that `MADE` lists, such as `discovered:pads` and `discovered:game:KEY`. */
export const discovery = {
  name: "discovery",
  setup(bundler) {
    bundler.onResolve({ filter: /^discovered:/ }, ({ path }) => ({ path, namespace: "discovered" }));
    bundler.onLoad({ filter: /./, namespace: "discovered" }, ({ path }) => {
      const [, kind, key] = path.split(":");
      return { contents: MADE[kind](key), resolveDir: source };
    });
  },
};
