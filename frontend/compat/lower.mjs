// Rewrites the bundle for the oldest supported browsers. What cannot be rewritten, check.mjs refuses.

import { readFileSync } from "node:fs";
import { transform } from "lightningcss";
import { OLDEST } from "./browsers.mjs";

const targetsWith = (ios) =>
  Object.entries(OLDEST).map(([name, version]) => [name === "safari_ios" ? ios : name, version]);

export const esbuildOptions = {
  target: targetsWith("ios").map((target) => target.join("")),
  supported: { "media-range": true }, // left for lowerRanges
};

const targets = Object.fromEntries(targetsWith("ios_saf").map(([name, version]) => [name, version << 16]));

/** Both libraries turn `(width < 60rem)` into `not (min-width: 60rem)`, which also needs Safari 16.4. */
function lowerRanges(query) {
  const interval = /\(([\d.]+\w+)\s*<(=?)\s*(width|height)\s*(<[^)]+)\)/g;
  const range = /\((width|height)\s*([<>])(=?)\s*([\d.]+)(px|r?em)\)/g;
  return query
    .replace(interval, "($3>$2$1) and ($3$4)")
    .replace(range, (_, side, sign, orEqual, size, unit) => {
      const hair = orEqual ? 0 : unit === "px" ? 0.02 : 0.002;
      const [bound, limit] = sign === "<" ? ["max", Number(size) - hair] : ["min", Number(size) + hair];
      return `(${bound}-${side}: ${Number(limit.toFixed(3))}${unit})`;
    });
}

const tokens = readFileSync(new URL("../src/styles/tokens.css", import.meta.url), "utf8");
const fixedColours = new Map([...tokens.matchAll(/(--[\w-]+): (#\w+);/g)].map(([, ...pair]) => pair));

/** Lightning CSS can work out a mixture only of colours that it knows. */
const fillIn = (mixture) =>
  mixture.replace(/var\((--[\w-]+)\)/g, (use, name) => fixedColours.get(name) ?? use);

export function lowerStyles(css) {
  const prepared = css
    .replace(/@media[^{]+/g, lowerRanges)
    .replace(/color-mix\((?:[^()]|\([^()]*\))*\)/g, fillIn)
    // Hidden, or Lightning CSS would fold a rule's `translate`, `rotate` and `scale` into it.
    .replace(/(?<=[{;]\s*)transform:/g, "--hidden-transform:");
  const { code } = transform({ code: Buffer.from(prepared), minify: true, targets });
  return code.toString().replaceAll("--hidden-transform:", "transform:");
}

/** For the queries that scripts give to `matchMedia`. */
export const lowerScript = (script) => script.replace(/"\([\w\s.:()<>=,-]+\)"/g, lowerRanges);

/** For esbuild. It rewrites the source, so that a file's fingerprint is that of what is sent. */
export const lowering = {
  name: "lowering",
  setup(bundler) {
    bundler.onLoad({ filter: /\.tsx?$/ }, ({ path }) => ({
      contents: lowerScript(readFileSync(path, "utf8")),
      loader: "default",
    }));
  },
};
