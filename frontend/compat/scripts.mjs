// Lists the features that a script or a template uses, as [name, the browsers that lack it].
// It goes by names, not types, so it misses a new feature that shares its name with an old one.

import { data, lacking, parts } from "./support.mjs";

const owners = [...parts(data.api), ...parts(data.javascript.builtins)];
const isStandard = (feature) =>
  feature.__compat?.status?.standard_track && !feature.__compat.status.experimental;

/** For each name, its most widely supported feature. */
function byName(features) {
  const best = new Map();
  for (const [name, feature] of features) {
    const browsers = lacking(feature);
    if (browsers.length && !isStandard(feature)) continue;
    if (!best.has(name) || browsers.length < best.get(name).length) best.set(name, browsers);
  }
  return best;
}

// A member of a class that is itself too new is out of reach, and its name is often an everyday word.
// So are the names of Iterator's members, which tsconfig's `lib` keeps out.
const reachable = owners.filter(([name, owner]) => name !== "Iterator" && !lacking(owner).length);
const MEMBERS = byName(reachable.flatMap(([, owner]) => parts(owner)));
const GLOBALS = byName([...owners, ...parts(data.api.Window)]);
const CLASSES = new Map(owners);
const ATTRIBUTES = byName([
  ...parts(data.html.global_attributes),
  ...parts(data.html.elements).flatMap(([, element]) => parts(element)),
]);

const found = (text, pattern, look) => [...text.matchAll(pattern)].map(([, ...names]) => look(...names));
const among = (known) => (name) => [name, known.get(name) ?? []];

export const usedByScript = (script) => [
  ...found(script, /\.([a-z]\w+)/g, among(MEMBERS)),
  ...found(script, /(?<![.\w"])(\w{4,})[.(]/g, among(GLOBALS)),
  ...found(script, /\b([A-Z]\w+)\.(\w+)/g, (owner, name) => [
    `${owner}.${name}`,
    lacking(CLASSES.get(owner)?.[`${name}_static`] ?? CLASSES.get(owner)?.[name]),
  ]),
  ...found(script, /[{,](\w{4,}):/g, (name) => [name, ATTRIBUTES.get(name.toLowerCase()) ?? []]),
  ...found(script, /["`](\([^"`]*\b(?:width|height|aspect-ratio)\s*[<>][^"`]*)/g, (query) => [
    query,
    lacking(data.css["at-rules"].media.range_syntax),
  ]),
  ...found(script, /(\(\?<[=!])/g, () => [
    "lookbehind",
    lacking(data.javascript.regular_expressions.lookbehind_assertion),
  ]),
];

export const usedByTemplate = (html) =>
  found(html, /<([a-z]+)([^<>]*)>/g, (element, attributes) => [
    [`<${element}>`, lacking(data.html.elements[element])],
    ...found(attributes.replace(/"[^"]*"|{%.*?%}/g, ""), /\s([a-z-]+)/g, among(ATTRIBUTES)),
  ]).flat();
