import type { Player } from "../core/protocol";

const BRIEF = 13;

/** Splits off the number that tells namesakes apart. A name is cut short before it. */
export function withNumber(name: string): [stem: string, number: string] {
  const [, stem = name, number = ""] = name.match(/^(.+)( \d{1,3})$/) ?? [];
  return [stem, number];
}

/** Shortens a name, so that it leaves room for the sentence round it. */
export function brief(name: string, most = BRIEF): string {
  const [stem, number] = withNumber(name);
  const letters = [...stem];
  return letters.length > most ? `${letters.slice(0, most - 1 - number.length).join("")}…${number}` : name;
}

/** Shortens the long names in a sentence. The narrower the line, the shorter they become. */
export function abridged(sentence: string, players: Player[], width: number): string {
  const most = Math.max(BRIEF, Math.floor(width / 30));
  return players
    .map(({ name }) => name)
    .sort((one, other) => other.length - one.length)
    .reduce((text, name) => text.replaceAll(name, () => brief(name, most)), sentence);
}
