// Bundles frontend/src and draws the art into frontend/static/bundle. Its manifest says what each page loads.

import { basename, join } from "node:path";
import { favicon, sprite } from "./art/sprite.mjs";
import { bundles } from "./build/bundles.mjs";
import { compile } from "./build/compile.mjs";
import { source } from "./build/discovery.mjs";
import { add, addFingerprinted, publish } from "./build/output.mjs";
import { lowerStyles } from "./compat/lower.mjs";

const { outputFiles } = await compile({
  format: "iife",
  entryPoints: Object.fromEntries(
    ["admin", "ahead", "worker"].map((name) => [name, join(source, name, "index.ts")]),
  ),
});
for (const { path, text } of outputFiles)
  add(basename(path), path.endsWith(".css") ? lowerStyles(text) : text);
add("art.svg", sprite);
add("favicon.svg", favicon);

// The worker is listed so that a change to it changes the build's id, which is in its address.
const linked = ["admin.css", "admin.js", "ahead.js", "favicon.svg", "worker.js"];
const files = Object.fromEntries(linked.map((name) => [name, addFingerprinted(name)]));
add("manifest.json", JSON.stringify({ bundles, files }));

publish();
