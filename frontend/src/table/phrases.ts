import type { TableProps } from "../core/game";
import type { Frame, GameInfo } from "../core/protocol";
import { duration, listOf } from "../core/words";

export function whoseTurn({ toAct, name, over }: TableProps): string {
  if (over) return "The match is over";
  return toAct.length > 2 ? `${toAct.length} players to choose` : `${listOf(toAct.map(name))} to play`;
}

export function termsOf(
  match: Pick<Frame, "preset" | "clock" | "ranked">,
  game: GameInfo | undefined,
): string {
  const preset = game?.presets.find(({ key }) => key === match.preset)?.label;
  return [match.ranked && "Ranked", preset, `${duration(match.clock)} a move`].filter(Boolean).join(" · ");
}
