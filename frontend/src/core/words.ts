export const number = (value: number) => value.toLocaleString("en-GB");

export const plural = (count: number, one: string, many = `${one}s`) =>
  `${number(count)} ${count === 1 ? one : many}`;

export const ordinal = (place: number) => place + (["st", "nd", "rd"][place - 1] ?? "th");

export const listOf = (items: string[]) => new Intl.ListFormat("en-GB").format(items);

export const capitalised = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

export function duration(seconds: number): string {
  if (seconds % 86400 === 0) return plural(seconds / 86400, "day");
  if (seconds % 3600 === 0) return plural(seconds / 3600, "hour");
  if (seconds % 60 === 0) return plural(seconds / 60, "minute");
  return plural(seconds, "second");
}

/** Fills in a log line, in which `{2}` stands for seat 2. */
export function say(line: string, players: { name: string }[], viewer: number | null): string {
  return line.replace(/\{(\d)\}(['’]s\b)?/g, (_, seat: string, possessive = "", at: number) => {
    if (Number(seat) !== viewer) return (players[Number(seat)]?.name ?? "Someone") + possessive;
    const you = possessive ? "your" : "you";
    return /(^|[.!?] )$/.test(line.slice(0, at)) ? capitalised(you) : you;
  });
}
