import type { GameModule, TableProps } from "../core/game";
import { t, tn } from "../core/language";
import type { Frame, GameInfo } from "../core/protocol";
import { duration } from "../core/words";

export function whoseTurn({ toAct, name, over }: TableProps): string {
  if (over) return t("The match is over");
  if (toAct.length > 2) return tn("{count} player to choose", "{count} players to choose", toAct.length);
  const [player = "", other] = toAct.map(name);
  return other ? t("{player} and {other} to play", { player, other }) : t("{player} to play", { player });
}

/** Returns the reason why the viewer has no more turns, or nothing if they are still playing. */
export function whyNotPlaying(
  { seat, forfeits, view }: Frame,
  module: GameModule,
  banned = false,
): string | undefined {
  if (banned) return t("You are banned, so you cannot play.");
  if (seat === null) return t("You are watching.");
  if (forfeits.includes(seat)) return t("You have forfeited. The others play on.");
  return module.out?.(view, seat) ? t("You are out. Stay to see how it ends.") : undefined;
}

export function termsOf(
  match: Pick<Frame, "preset" | "clock"> & Partial<Pick<Frame, "ranked" | "house_rules" | "rules_name">>,
  game: GameInfo | undefined,
): string {
  const preset = game?.presets.find(({ key }) => key === match.preset)?.label;
  // This comes first, since a phone cuts the line short.
  const houseRules = preset ? t("House rules, from {preset}", { preset }) : t("House rules");
  const pace = match.clock ? t("{time} a move", { time: duration(match.clock) }) : t("No clock");
  return [match.ranked && t("Ranked"), match.rules_name || (match.house_rules ? houseRules : preset), pace]
    .filter(Boolean)
    .join(" · ");
}

export const RESTORED = t(
  "Not rated: this match was restored from a backup, so its cards or dice may be known.",
);
