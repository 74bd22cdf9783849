// The phrases about a night that the phones and the big screen share.

import { language, t } from "../core/language";
import type { GameInfo } from "../core/protocol";
import type { BotRow, Loser, Night, NightRow } from "../core/wire";
import { inWords } from "../core/zone";

export interface NightProps {
  night: Night;
  games: GameInfo[];
}

export const points = (value: number) => value.toLocaleString(language, { maximumFractionDigits: 1 });

export const titleOf = (games: GameInfo[], key = "") => games.find((game) => game.key === key)?.title ?? key;

export function loserTitle({ title: loser }: Loser, { one_table: friends }: Night): string {
  if (!loser) return t("The wooden spoon");
  return friends ? t("The evening’s {loser}", { loser }) : t("The night’s {loser}", { loser });
}

export const playersIn = (night: Night) =>
  night.standings.filter(({ state, busy }) => state === "in" && !busy).length;

export function progress({ night, games }: NightProps): string {
  const { round, rounds, status } = night;
  if (night.closed) return t("Closed by a moderator");
  if (status === "finished") return round ? t("Final standings") : t("Called off");
  if (!round) return night.starts_at ? inWords(night.starts_at) : t("Not started yet");
  const values = {
    round,
    rounds: rounds.length,
    game: titleOf(games, rounds[round - Number(night.in_play)]?.game),
  };
  return night.in_play
    ? t("Round {round} of {rounds}: {game}", values)
    : t("Round {round} is over. Next: {game}", values);
}

const AWAY: Record<string, string> = { resting: t("sitting out"), missed: t("sitting out"), left: t("left") };

export function whereabouts(row: NightRow | BotRow): string | undefined {
  if (!("state" in row)) return undefined;
  return row.busy ? t("in another match") : (AWAY[row.state] ?? (row.managed_by ? t("no phone") : undefined));
}
