// What a game's luck.ts gives to the fairness report. A table does not load it,
// so it should import no other module of its game: each would become a file of its own.

import type { Step, Tagged } from "./protocol";

/** How often something came up in so many tries, and its chance in each. */
export interface Tally {
  label: string;
  /** The face of a die, which is drawn in place of the label. */
  face?: number;
  count: number;
  tries: number;
  chance: number;
}

/** Counts the cards or dice that one seat got. */
export type LuckOf<View = unknown, Seen = Tagged> = (
  steps: Step<View, Seen>[],
  seat: number,
) => { title: string; tallies: Tally[] };

export const faceTallies = (dice: number[]): Tally[] =>
  [1, 2, 3, 4, 5, 6].map((face) => ({
    label: String(face),
    face,
    count: dice.filter((die) => die === face).length,
    tries: dice.length,
    chance: 1 / 6,
  }));
