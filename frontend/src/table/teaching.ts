// How far this browser has been taught each game.

import { recall } from "../core/preferences";

/** The keys of the tips that have been read, or `true` once there are no more to give. */
export type Read = string[] | true;

export const keyFor = (game: string) => `tips.${game}`;

/** With the goal. Some tips never come up, so whoever has had this many has been taught. */
const ENOUGH = 4;

export const isShort = (read: Read) => read !== true && read.length < ENOUGH;

/** Whether this browser has yet to be taught the game, as far as it knows. */
export const isUntaught = (game: string) => isShort(recall<Read>(keyFor(game), []));
