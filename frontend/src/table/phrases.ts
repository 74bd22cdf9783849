import type { GameModule, TableProps } from "../core/game";
import type { Frame, GameInfo } from "../core/protocol";
import { duration, listOf } from "../core/words";

export function whoseTurn({ toAct, name, over }: TableProps): string {
  if (over) return "The match is over";
  return toAct.length > 2 ? `${toAct.length} players to choose` : `${listOf(toAct.map(name))} to play`;
}

/** Why the viewer has no more turns coming, if they have none. */
export function onlooking(
  { seat, forfeits, view }: Frame,
  module: GameModule,
  banned = false,
): string | undefined {
  if (banned) return "You are banned, so you cannot play.";
  if (seat === null) return "You are watching.";
  if (forfeits.includes(seat)) return "You have forfeited. The others play on.";
  return module.out?.(view, seat) ? "You are out. Stay to see how it ends." : undefined;
}

export function termsOf(
  match: Pick<Frame, "preset" | "clock" | "ranked" | "house_rules">,
  game: GameInfo | undefined,
): string {
  const preset = game?.presets.find(({ key }) => key === match.preset)?.label;
  // First, since a phone cuts the line short.
  const rules = match.house_rules ? `House rules${preset ? `, from ${preset}` : ""}` : preset;
  return [match.ranked && "Ranked", rules, `${duration(match.clock)} a move`].filter(Boolean).join(" · ");
}

export const RESTORED =
  "Not rated: this match was restored from a backup, so its cards or dice may be known.";
