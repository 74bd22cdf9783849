// What the view says about the race, and about the turn that has just ended.

import type { Bust, View } from "./types";

export const lead = (view: View) => Math.max(...view.scores);

/** Returns how far along the track a score stands, as a CSS percentage. */
export const progress = (view: View, score: number) =>
  `${Math.min(100, (100 * score) / Math.max(view.rules.target, lead(view)))}%`;

interface EndedTurn {
  seat: number;
  banked: number;
  bust: Bust | null;
}

/** Returns the turn before this one, or the last of a finished match. It is null until a turn has ended. */
export function endedTurn(view: View): EndedTurn | null {
  const seat = view.previous;
  if (seat === null) return null;
  const banked = view.last_turns[seat] ?? 0;
  return { seat, banked, bust: banked ? null : view.last_bust };
}

export const loss = (bust: Bust) => bust.lost + (bust.wiped ?? 0) + bust.penalty;
