// Remembers which of each game's tips this browser has shown.

import { recall } from "../core/preferences";

/** The keys of the tips that have been read, or `true` once there are no more to give. */
export type Read = string[] | true;

export const keyFor = (game: string) => `tips.${game}`;

/** Some tips never come up, so a player is done after this many. The goal counts as one. */
const ENOUGH = 4;

export const isShort = (read: Read) => read !== true && read.length < ENOUGH;

/** Returns whether this browser still has tips to show for the game. */
export const hasTipsLeft = (game: string) => isShort(recall<Read>(keyFor(game), []));
