// Prints src/core/wire.ts from the OpenAPI schema on standard input. `tooling/generate` runs it.

import { text } from "node:stream/consumers";
import { compile } from "json-schema-to-typescript";

// An object that lists no fields may have any; the rest have only their own.
const openIfBare = (_, node) =>
  node?.type === "object" && !node.properties ? { additionalProperties: true, ...node } : node;

const { components } = JSON.parse(await text(process.stdin), openIfBare);
for (const [title, schema] of Object.entries(components.schemas)) schema.title = title;
const answers = Object.keys(components.schemas).filter((name) => !name.endsWith("Request"));
const everything = {
  anyOf: answers.map((name) => ({ $ref: `#/components/schemas/${name}` })),
  components,
};

process.stdout.write(
  await compile(everything, "Anything", {
    additionalProperties: false,
    bannerComment: "// Generated from the OpenAPI schema by `tooling/generate`. Do not edit.",
    style: { printWidth: 110 },
  }),
);
