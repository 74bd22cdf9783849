// Lists the features that a style sheet uses, as [name, the browsers that lack it].

import { generate, parse, walk } from "css-tree";
import { data, lacking, parts } from "./support.mjs";

const { properties, selectors, types, "at-rules": atRules } = data.css;

const descendants = (feature) => parts(feature).flatMap((part) => [part, ...descendants(part[1])]);
// Reversed, so that `rgb` and `round` are the nearest features of those names.
const FUNCTIONS = new Map([...parts(types), ...descendants(types)].reverse());

function* declaration({ property, value }, block) {
  const feature = properties[property];
  const prefixed = block.children.some((other) => other.property === `-webkit-${property}`);
  yield [property, lacking(feature, prefixed)];
  for (const { type, name } of value.children ?? []) {
    if (type === "Identifier") yield [`${property}: ${name}`, lacking(feature?.[name], prefixed)];
  }
  // WebKit has it, but will not shrink an `em` below its least font size.
  if (property === "zoom") yield [property, ["safari"]];
  if (property === "color-scheme" && generate(value).includes("var(")) {
    yield ["color-scheme: var()", lacking(types.color["light-dark"])];
  }
}

function* atRule({ name, prelude }) {
  yield [`@${name}`, lacking(atRules[name])];
  const query = prelude ? generate(prelude) : "";
  if (name === "container" && query.includes("style(")) {
    yield ["@container style()", lacking(atRules.container.style_queries_for_custom_properties)];
  }
  if (name !== "media") return;
  if (/[<>]|\b(not|or) ?\(/.test(query)) yield [`@media ${query}`, lacking(atRules.media.range_syntax)];
  for (const [, test] of query.matchAll(/\(([\w-]+)/g))
    yield [`@media (${test})`, lacking(atRules.media[test])];
}

export function usedByStyles(css) {
  const used = [];
  walk(parse(css, { parseCustomProperty: true }), function (node) {
    const { type, name, unit } = node;
    if (type === "Declaration" && this.block) used.push(...declaration(node, this.block));
    if (type === "Atrule") used.push(...atRule(node));
    if (type === "Function") used.push([`${name}()`, lacking(FUNCTIONS.get(name))]);
    if (type === "Dimension") used.push([`the unit ${unit}`, lacking(types.length[unit])]);
    if (type.startsWith("Pseudo")) used.push([`:${name}`, lacking(selectors[name])]);
    if (type === "NestingSelector") used.push(["nesting", lacking(selectors.nesting)]);
    if (type === "Function" && node.children.first?.name === "from") {
      used.push([`${name}(from)`, lacking(FUNCTIONS.get(name)?.relative_syntax)]);
    }
  });
  return used;
}
