import { t } from "../core/language";
import { number } from "../core/words";
import type { Performance } from "./report";

/** A change in win chance, in points. */
export function signed(change: number): string {
  const points = Math.abs(change * 100);
  return points < 0.05 ? "0" : (change > 0 ? "+" : "−") + number(points, points < 9.5 ? 1 : 0);
}

/** Less than this either way is level play. */
const LEVEL = 0.02;

function cause({ result, luck, skill, forfeits }: Performance): string {
  const won = result > 0;
  // Each part, measured in the direction of the result.
  const [byLuck, bySkill, byForfeit] = won ? [luck, skill, forfeits] : [-luck, -skill, -forfeits];
  if (byForfeit > Math.max(byLuck, bySkill)) return t("That was mostly through a forfeit.");
  if (bySkill > byLuck) return t("It was more the play than the luck.");
  if (bySkill < -LEVEL)
    return won ? t("Good luck outweighed weaker play.") : t("Bad luck outweighed better play.");
  if (bySkill > LEVEL)
    return won
      ? t("It was mostly good luck, and partly better play.")
      : t("It was mostly bad luck, and partly weaker play.");
  return won
    ? t("The play was level, so it came down to good luck.")
    : t("The play was level, so it came down to bad luck.");
}

/** The answer to "was I unlucky, or was I bad?". `player` is null for the viewer. */
export function verdict(performance: Performance, player: string | null): string {
  const won = performance.result > 0;
  if (player === null) return `${won ? t("You won.") : t("You did not win.")} ${cause(performance)}`;
  return `${won ? t("{player} won.", { player }) : t("{player} did not win.", { player })} ${cause(performance)}`;
}
