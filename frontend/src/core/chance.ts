// What a game tells the browser's own check of its cards and dice: see docs/frontend.md.

import type { Step } from "./protocol";

/** The draws that the seed gives, in order. */
export interface Chance {
  roll(dice: number): number[];
  shuffle(cards: string[]): string[];
}

export interface Checkable<View, Seen> {
  /** Returns the cards or dice that a step shows, as short texts that do not depend on who is looking. */
  sightings(step: Step<View, Seen>): string[];
  /**
   * Returns the true sightings of each step. It takes only the moves from `steps`, and the draws from
   * `chance`.
   */
  retrace(steps: Step<View, Seen>[], chance: Chance): string[][];
}
