// One file holds every picture, so that Preact components and Django templates show the same art.

import { cards } from "./cards.mjs";
import { dice } from "./dice.mjs";
import { icons } from "./icons.mjs";
import { BRASS, IVORY } from "./palette.mjs";

// A tankard whose side is the five of a die, 48 square.
const logo = `<path d="M35 20h4a5 5 0 0 1 5 5v7a5 5 0 0 1-5 5h-4" fill="none" stroke="#c98d2a" stroke-width="4.5"/>
  <path d="M5 13h31v26a7 7 0 0 1-7 7H12a7 7 0 0 1-7-7Z" fill="${BRASS}"/>
  <g fill="#35200f"><circle cx="13" cy="24.5" r="2.9"/><circle cx="28" cy="24.5" r="2.9"/><circle cx="20.5" cy="31.5" r="2.9"/><circle cx="13" cy="38.5" r="2.9"/><circle cx="28" cy="38.5" r="2.9"/></g>
  <path d="M7 18A5.5 5.5 0 0 1 8 7A8 8 0 0 1 22 4.5A6.5 6.5 0 0 1 32.5 7A5.5 5.5 0 0 1 34 18Z" fill="${IVORY}"/>`;

const svg = (attributes, body) =>
  `<svg xmlns="http://www.w3.org/2000/svg"${attributes}>${body.replace(/\n\s*/g, "")}</svg>`;

const pictures = Object.entries({ ...cards, ...dice, ...icons, logo });

export const sprite = svg(
  "",
  `<defs>${pictures.map(([id, art]) => `<g id="${id}">${art}</g>`).join("")}</defs>`,
);
export const favicon = svg(
  ' viewBox="-7 -7 62 62"',
  `<rect x="-7" y="-7" width="62" height="62" rx="14" fill="#14503a"/>${logo}`,
);
