// Runs the TypeScript unit tests with Node's test runner. Arguments choose files: `npm test -- pacer`.

import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";

const here = fileURLToPath(new URL(".", import.meta.url));
const wanted = process.argv.slice(2);
const files = readdirSync(here)
  .filter((file) => file.endsWith(".test.ts"))
  .filter((file) => !wanted.length || wanted.some((part) => file.includes(part)));
if (!files.length) throw new Error(`No test file has any of these in its name: ${wanted.join(", ")}.`);

// Node 20 cannot run TypeScript, so each file is bundled first.
const outdir = mkdtempSync(join(tmpdir(), "taproom-unit-"));
try {
  buildSync({
    entryPoints: files.map((file) => join(here, file)),
    inject: [join(here, "support", "browser.ts")],
    bundle: true,
    platform: "node",
    format: "esm",
    sourcemap: "inline",
    outExtension: { ".js": ".mjs" },
    outdir,
  });
  const options = ["--enable-source-maps", "--no-warnings", "--test", "--test-reporter=spec"];
  const built = readdirSync(outdir).map((file) => join(outdir, file));
  const { status } = spawnSync(process.execPath, [...options, ...built], {
    cwd: join(here, "..", "..", ".."),
    stdio: "inherit",
  });
  process.exitCode = status ?? 1;
} finally {
  rmSync(outdir, { recursive: true });
}
