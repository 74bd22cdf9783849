import { language, t, tc, tn } from "./language";

export const number = (value: number, digits = 0) =>
  value.toLocaleString(language, { minimumFractionDigits: digits, maximumFractionDigits: digits });

export const percent = (share: number, digits = 0) =>
  share.toLocaleString(language, { style: "percent", minimumFractionDigits: digits });

const PLACES = [
  tc("place", "1st"),
  tc("place", "2nd"),
  tc("place", "3rd"),
  tc("place", "4th"),
  tc("place", "5th"),
  tc("place", "6th"),
  tc("place", "7th"),
  tc("place", "8th"),
];

export const ordinal = (place: number) => PLACES[place - 1] ?? String(place);

export const listOf = (items: string[]) => new Intl.ListFormat(language).format(items);

export const capitalised = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

export const cardCount = (count: number) => tn("{count} card", "{count} cards", count);

export function duration(seconds: number): string {
  if (seconds % 86400 === 0) return tn("{count} day", "{count} days", seconds / 86400);
  if (seconds % 3600 === 0) return tn("{count} hour", "{count} hours", seconds / 3600);
  if (seconds % 60 === 0) return tn("{count} minute", "{count} minutes", seconds / 60);
  return tn("{count} second", "{count} seconds", seconds);
}

/** Rounds a duration to the largest unit that it holds at least two of. */
export function roughly(seconds: number): string {
  const unit = [86400, 3600, 60].find((each) => seconds >= 2 * each) ?? 1;
  const count = Math.round(seconds / unit);
  return count ? duration(count * unit) : tn("{count} second", "{count} seconds", 0);
}

export const stopwatch = (seconds: number) =>
  `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;

/** Fills in a line from the server, in which `{2}` stands for seat 2. */
export const say = (line: string, players: { name: string }[]) =>
  line.replace(/\{(\d)\}/g, (_, seat: string) => players[Number(seat)]?.name ?? t("Someone"));

/** Returns a step's log lines, which say "you" for the viewer. */
export const ownLog = (step: { log: string[]; own_log: string[] | null }) => step.own_log ?? step.log;

/** Reads a whole number as people type it: "1500", "1,500", "1.500" or "1 500". */
export const readNumber = (typed: string) =>
  /^(\d+|\d{1,3}([.,'’\s]\d{3})+)$/.test(typed.trim()) ? Number(typed.replace(/\D/g, "")) : undefined;
