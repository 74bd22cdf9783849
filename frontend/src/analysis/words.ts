import { t } from "../core/language";
import type { Frame } from "../core/protocol";
import { number, say } from "../core/words";
import type { Performance, Report } from "./report";

/** Formats a change in the chance of winning, in percentage points. */
export function signed(change: number): string {
  const points = Math.abs(change * 100);
  return points < 0.05 ? "0" : (change > 0 ? "+" : "−") + number(points, points < 9.5 ? 1 : 0);
}

export const nameOf = (frame: Frame, seat: number) =>
  seat === frame.seat ? t("You") : say(`{${seat}}`, frame.players);

/** Luck of less than this, good or bad, is called even. */
const EVEN = 0.15;
/** Two players played equally well if what their mistakes cost differs by less than this. */
const LEVEL = 0.05;

/**
 * Describes a player's luck. The winner of an even duel has about +0.5. With more players, a loser loses
 * less.
 */
export function luckInWords(luck: number, players: number): string {
  const size = luck < 0 ? (-luck * players) / 2 : luck;
  if (size < EVEN) return t("Even");
  if (size < 0.4) return luck > 0 ? t("A bit lucky") : t("A bit unlucky");
  if (size < 0.75) return luck > 0 ? t("Lucky") : t("Unlucky");
  return luck > 0 ? t("Very lucky") : t("Very unlucky");
}

function cause(players: Performance[], seat: number): string {
  const { result, luck, forfeits, given_away } = players[seat] as Performance;
  const won = result > 0;
  const others = players.reduce((sum, each) => sum + each.given_away, -given_away) / (players.length - 1);
  const scale = won || luck > 0 ? 1 : players.length / 2;
  // Each cause is measured in the direction of the result. Play counts only the faults that were proven.
  const [byLuck = 0, byPlay = 0, byForfeit = 0] = [luck, others - given_away, forfeits].map((part) =>
    won ? part : -part,
  );
  const lucky = byLuck * scale >= EVEN;
  if (byForfeit > Math.max(byLuck, byPlay, 0)) return t("That was mostly through a forfeit.");
  if (byPlay > Math.max(byLuck, LEVEL))
    return won ? t("It was more the better play than luck.") : t("It was more the mistakes than luck.");
  if (!lucky) return t("Neither luck nor clear mistakes explain it: it turned on guesses and close calls.");
  if (byPlay < -LEVEL)
    return won ? t("Good luck outweighed weaker play.") : t("Bad luck outweighed better play.");
  if (byPlay > LEVEL)
    return won
      ? t("It was mostly good luck, and partly better play.")
      : t("It was mostly bad luck, and partly weaker play.");
  return won
    ? t("The play was level, so it came down to good luck.")
    : t("The play was level, so it came down to bad luck.");
}

/** Returns the answer to "was I unlucky, or did I play badly?". */
export function verdict({ players }: Report, frame: Frame, seat: number): string {
  const won = (players[seat]?.result ?? 0) > 0;
  const player = { player: nameOf(frame, seat) };
  const [own, theirs] = won
    ? [t("You won."), t("{player} won.", player)]
    : [t("You did not win."), t("{player} did not win.", player)];
  return `${seat === frame.seat ? own : theirs} ${cause(players, seat)}`;
}
