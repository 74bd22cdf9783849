// Rules as a link to the form: /new/?game=…&preset=…&option=value&name=…

import { page } from "../core/page";
import type { Choice, GameInfo, Option, RuleSet } from "../core/protocol";
import { presetOf, tidied } from "./ruleSets";

export const MAX_NAME = 40;

/** These parameters are not options: they are the form's own, or apps add them to any link. */
const NOT_OPTIONS = /^(game|preset|name|open|challenge|after|rated|club|utm_.*|.*clid)$/;

const written = (value: unknown) =>
  value instanceof Object
    ? Object.entries(value)
        .map((pair) => pair.join(":"))
        .join()
    : String(value);

export function linkTo(game: GameInfo, { preset, rules, name }: RuleSet): string {
  const options = Object.entries(rules).map(([key, value]) => [key, written(value)]);
  const query = new URLSearchParams([
    ["game", game.key],
    ["preset", preset],
    ...options,
    ...(name ? [["name", name]] : []),
  ]);
  return `${page.origin}/new/?${query}`;
}

const among = (choices: Choice[], text = "") =>
  choices.find(({ value }) => value.toLowerCase() === text.trim().toLowerCase())?.value;

/**
 * Parses an option's value, or returns undefined. A number out of range is left for the form to point out.
 */
function read(option: Option, text: string): unknown {
  switch (option.kind) {
    case "toggle":
      return /^(true|false)$/i.test(text) ? /^t/i.test(text) : undefined;
    case "number":
      return /^\d+$/.test(text) ? Number(text) : among(option.choices, text);
    case "assignment": {
      const pairs = text
        .split(",")
        .filter(Boolean)
        .map((pair) => pair.split(":"));
      const known = pairs.map(([key, value]) => [among(option.keys, key), among(option.choices, value)]);
      return known.flat().every(Boolean) ? Object.fromEntries(known) : undefined;
    }
    default:
      return among(option.choices, text);
  }
}

/** Returns the rules that a link carries, if any, and the parts of it that this site does not know. */
export function readLink(
  game: GameInfo,
  query: URLSearchParams,
): { set: RuleSet; unknown: string[] } | undefined {
  const asked = query.get("preset")?.trim().toLowerCase();
  const unknown = asked && presetOf(game, asked).key !== asked ? [`preset=${asked}`] : [];
  const rules: RuleSet["rules"] = {};
  for (const [key, text] of query) {
    if (NOT_OPTIONS.test(key)) continue;
    const option = game.options.find((each) => each.key === key.toLowerCase());
    const value = option && read(option, text.trim());
    if (option && value !== undefined) rules[option.key] = value;
    else unknown.push(`${key}=${text}`);
  }
  if (!asked && !Object.keys(rules).length) return undefined;
  const name = query.get("name")?.trim().slice(0, MAX_NAME);
  return { set: tidied(game, { preset: asked, rules, name }), unknown };
}
