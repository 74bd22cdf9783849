// What a game tells the browser's own check of its cards and dice: see docs/frontend.md.

import type { Step } from "./protocol";

/** The draws that the seed gives, in order. */
export interface Chance {
  roll(dice: number): number[];
  shuffle(cards: string[]): string[];
}

/** How often something came up in so many tries, and its chance in each. */
export interface Tally {
  label: string;
  /** The face of a die, which is drawn in place of the label. */
  face?: number;
  count: number;
  tries: number;
  chance: number;
}

export interface Checkable<View, Seen> {
  /** Returns the cards or dice that a step shows, as short texts that do not depend on who is looking. */
  sightings(step: Step<View, Seen>): string[];
  /**
   * Returns the true sightings of each step. It takes only the moves from `steps`, and the draws from
   * `chance`.
   */
  retrace(steps: Step<View, Seen>[], chance: Chance): string[][];
  /** Counts the cards or dice that one seat got. */
  luck(steps: Step<View, Seen>[], seat: number): { title: string; tallies: Tally[] };
}

export const faceTallies = (dice: number[]): Tally[] =>
  [1, 2, 3, 4, 5, 6].map((face) => ({
    label: String(face),
    face,
    count: dice.filter((die) => die === face).length,
    tries: dice.length,
    chance: 1 / 6,
  }));
