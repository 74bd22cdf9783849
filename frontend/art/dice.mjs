// Dice are 100 square, and the cup is 120 square.

import { BLACK, BRASS, EDGE, IVORY, RED } from "./palette.mjs";

// Positions on a three-by-three grid, in reading order.
const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

const BODY = `<rect width="100" height="100" rx="21" fill="${EDGE}"/><rect width="100" height="94" rx="21" fill="#f3ead2"/><rect x="4" y="3" width="92" height="86" rx="19" fill="${IVORY}"/>`;

function face(spots) {
  const [radius, colour] = spots.length === 1 ? [14, RED] : [9.3, BLACK];
  const circles = spots.map(
    (spot) => `<circle cx="${27 + (spot % 3) * 23}" cy="${24 + Math.floor(spot / 3) * 23}" r="${radius}"/>`,
  );
  return `${BODY}<g fill="${colour}">${circles.join("")}</g>`;
}

export const dice = {
  ...Object.fromEntries(PIPS.map((spots, index) => [`die-${index + 1}`, face(spots)])),
  "die-hidden": `${BODY}<path d="M36 35C36 17 65 17 65 35C65 46 50 45 50 57M50 72v.1" fill="none" stroke="#8d7c5c" stroke-width="9" stroke-linecap="round"/>`,
  cup: `<path d="M27 12L12 102C12 120 108 120 108 102L93 12Z" fill="#6e3519"/>
    <path d="M74 12L82 114Q108 111 108 102L93 12Z" fill="#54260f"/><path d="M36 16L26 108L39 112L45 18Z" fill="#8f4c26"/>
    <ellipse cx="60" cy="12" rx="33" ry="9" fill="#3d1b0a"/><ellipse cx="60" cy="11" rx="29" ry="6.5" fill="#83431f"/>
    <path d="M13.5 90C20 105 100 105 106.5 90L110 103C108 123 12 123 10 103Z" fill="#2f1508"/>
    <g fill="none" stroke="${BRASS}" stroke-linecap="round"><path d="M13.5 90C20 105 100 105 106.5 90" stroke-width="2.5"/>
    <path d="M26 23C36 32 84 32 94 23M14 102C24 115 96 115 106 102" stroke-width="1.3" stroke-dasharray="3 4"/>
    <circle cx="60" cy="64" r="16" stroke-width="1.5"/></g>
    <path d="M51 56H69V62H67.5L66 59H62.6V71L65 72V74H55V72L57.4 71V59H54L52.5 62H51Z" fill="${BRASS}"/>`,
};
