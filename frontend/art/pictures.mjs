// Every picture by its name, so that Preact components and Django templates show the same art.

import { cards } from "./cards.mjs";
import { dice } from "./dice.mjs";
import { icons } from "./icons.mjs";
import { BRASS, IVORY } from "./palette.mjs";

// A tankard whose side is the five of a die, 48 square.
const logo = `<path d="M35 20h4a5 5 0 0 1 5 5v7a5 5 0 0 1-5 5h-4" fill="none" stroke="#c98d2a" stroke-width="4.5"/>
  <path d="M5 13h31v26a7 7 0 0 1-7 7H12a7 7 0 0 1-7-7Z" fill="${BRASS}"/>
  <g fill="#35200f"><circle cx="13" cy="24.5" r="2.9"/><circle cx="28" cy="24.5" r="2.9"/><circle cx="20.5" cy="31.5" r="2.9"/><circle cx="13" cy="38.5" r="2.9"/><circle cx="28" cy="38.5" r="2.9"/></g>
  <path d="M7 18A5.5 5.5 0 0 1 8 7A8 8 0 0 1 22 4.5A6.5 6.5 0 0 1 32.5 7A5.5 5.5 0 0 1 34 18Z" fill="${IVORY}"/>`;

export const pictures = { ...cards, ...dice, ...icons, logo };
