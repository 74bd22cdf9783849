// What the view says about the race, and about a bust.

import type { Bust, View } from "./types";

export const lead = (view: View) => Math.max(...view.scores);

/** Returns how far along the track a score stands, as a CSS percentage. */
export const progress = (view: View, score: number) =>
  `${Math.min(100, (100 * score) / Math.max(view.rules.target, lead(view)))}%`;

export const loss = (bust: Bust) => bust.lost + (bust.wiped ?? 0) + bust.penalty;
