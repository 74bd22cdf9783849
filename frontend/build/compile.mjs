import { dirname } from "node:path";
import { build } from "esbuild";
import { esbuildOptions } from "../compat/lower.mjs";
import { source } from "./discovery.mjs";
import { folder } from "./output.mjs";

export const repository = dirname(dirname(source));

const common = { absWorkingDir: repository, outdir: folder, bundle: true, minify: true, format: "esm" };

/** It writes nothing. On a failure, esbuild has already printed the errors. */
export const compile = (options) =>
  build({ ...common, ...esbuildOptions, write: false, ...options }).catch(() => process.exit(1));
