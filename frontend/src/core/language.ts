// Translates sentences: see docs/languages.md. Each sentence must be a literal, or the catalogue misses it.

import { type ComponentChildren, h } from "preact";

type Values = Record<string, string | number>;

/** The translations, which a page loads before this script unless it is in English. */
interface Words {
  /** Each message's plural forms, under the `keyOf` its English text. */
  messages: Record<string, string[]>;
  plural(count: number): number;
}

/** A game that is loaded later adds its own, so this must be read each time. */
const words = () => (globalThis as { taproomWords?: Words }).taproomWords;
export const language = document.documentElement.lang;

const numbers = new Intl.NumberFormat(language);
const shown = (value: string | number) => (typeof value === "number" ? numbers.format(value) : value);

/** Fills in the values in one pass, so that braces in someone's name stay as they are. */
const fill = (text: string, values: Values = {}) =>
  text.replace(/\{(\w+)\}/g, (whole, name: string) => shown(values[name] ?? whole));

/** Hashes a text as tooling/catalogues.py does. With English keys, the file would be half as large again. */
const keyOf = (text: string) =>
  [...text].reduce((key, letter) => (key * 257 + (letter.codePointAt(0) ?? 0)) % 2147483647, 0);

const formsOf = (text: string) => words()?.messages[keyOf(text)];

export const t = (text: string, values?: Values) => fill(formsOf(text)?.[0] ?? text, values);

/** Translates a text whose translation depends on its context. */
export const tc = (context: string, text: string, values?: Values) =>
  fill(formsOf(`${context}\u0004${text}`)?.[0] ?? text, values);

/** Translates a text that has a plural. The count chooses the form, and fills `{count}`. */
export const tn = (one: string, many: string, count: number, values?: Values) =>
  fill(formsOf(one)?.[words()?.plural(count) ?? 0] ?? (count === 1 ? one : many), { count, ...values });

/**
 * Draws a translated sentence that has tags, as in `<b>{name}</b>`, or that has elements as its values.
 * Give the values here and not to `t`, so that they are never read as tags. `href` is for an `<a>`.
 */
export function rich(sentence: string, values: Record<string, ComponentChildren> = {}, href?: string) {
  const filled = (text: string) => text.split(/\{(\w+)\}/).map((part, at) => (at % 2 ? values[part] : part));
  const parts = sentence.split(/<(\w+)>(.*?)<\/\1>/);
  return parts.map((part, at) => {
    if (at % 3 === 1) return h(part, part === "a" ? { href } : null, filled(parts[at + 1] ?? ""));
    return at % 3 ? null : filled(part);
  });
}
