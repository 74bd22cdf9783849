// The folder of built files.

import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { brotliCompressSync, gzipSync } from "node:zlib";

export const folder = fileURLToPath(new URL("../static/bundle", import.meta.url));

const TEXTS = [".css", ".js", ".svg"];
const files = new Map();

export function add(name, contents) {
  files.set(name, contents);
  return name;
}

/** Adds a file under a name that changes with its contents, so that a browser may cache it for good. */
export function addFingerprinted(name, contents = files.get(name)) {
  const digest = createHash("sha256").update(contents).digest("hex").slice(0, 8).toUpperCase();
  return add(name.replace(/(?=\.\w+$)/, `-${digest}`), contents);
}

function write(name, contents) {
  const path = join(folder, name);
  writeFileSync(`${path}.${process.pid}.tmp`, contents);
  renameSync(`${path}.${process.pid}.tmp`, path); // a server that is running never reads half a file
}

/** Writes what was added, each text also compressed, and removes all else. */
export function publish() {
  for (const [name, contents] of [...files]) {
    if (!TEXTS.includes(extname(name))) continue;
    add(`${name}.br`, brotliCompressSync(contents));
    add(`${name}.gz`, gzipSync(contents, { level: 9 }));
  }
  mkdirSync(folder, { recursive: true });
  for (const [name, contents] of files) write(name, contents);
  const stale = readdirSync(folder).filter((name) => !files.has(name) && !name.endsWith(".tmp"));
  for (const name of stale) rmSync(join(folder, name), { recursive: true, force: true });
}
