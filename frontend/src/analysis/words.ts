import type { Performance } from "./report";

export const percent = (share: number, digits = 0) => `${(share * 100).toFixed(digits)}%`;

/** A change in win chance, in points. */
export function signed(change: number): string {
  const points = Math.abs(change * 100).toFixed(Math.abs(change) < 0.095 ? 1 : 0);
  return Number(points) ? (change > 0 ? "+" : "−") + points : "0";
}

/** Less than this either way is level play. */
const LEVEL = 0.02;

/** The answer to "was I unlucky, or was I bad?", with `{N}` for the seat. */
export function verdict({ result, luck, skill, forfeits }: Performance, seat: number): string {
  const won = result > 0;
  const opening = `{${seat}} ${won ? "won" : "did not win"}`;
  // Each part, measured in the direction of the result.
  const [byLuck, bySkill, byForfeit] = won ? [luck, skill, forfeits] : [-luck, -skill, -forfeits];
  if (byForfeit > Math.max(byLuck, bySkill)) return `${opening}, mostly through a forfeit.`;
  if (bySkill > byLuck) return `${opening}, and it was more the play than the luck.`;
  const fortune = won ? "good luck" : "bad luck";
  if (bySkill < -LEVEL) return `${opening}: ${fortune} outweighed ${won ? "weaker" : "better"} play.`;
  if (bySkill > LEVEL) return `${opening}: mostly ${fortune}, and partly ${won ? "better" : "weaker"} play.`;
  return `${opening}. The play was level, so it came down to ${fortune}.`;
}
