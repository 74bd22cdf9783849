// Cards are 100 by 140. Ranks are strokes, not text, so that they look the same on every device.
// Without colour, red still differs from black: its suits are engraved and its courts wear stripes.

import { BLACK, BRASS, EDGE, IVORY, OXBLOOD, RED, SKIN } from "./palette.mjs";

const RANKS = {
  2: "M2 7C2-2 18-2 18 7C18 15 2 19 2 28H18",
  3: "M3 0H17L9 11C21 10 21 28 9.5 28C6 28 3 27 1.5 24",
  4: "M14 28V0L1 20H19",
  5: "M17 0H5L3.5 12C10 8 18 11 18 19C18 29 6 30.5 2 24.5",
  6: "M14 0C7 2 2 10 2 19.5A8 8.5 0 0 0 18 19.5A8 8.5 0 0 0 2 19.5",
  7: "M2 0H18C12 9 8.5 18 7.5 28",
  8: "M10 12.5A6.7 6.3 0 0 1 10 0A6.7 6.3 0 0 1 10 12.5A8 7.7 0 0 0 10 28A8 7.7 0 0 0 10 12.5",
  9: "M6 28C13 26 18 18 18 8.5A8 8.5 0 0 0 2 8.5A8 8.5 0 0 0 18 8.5",
  T: "M-2 3L1.5 0V28M10 7A6.5 7 0 0 1 23 7V21A6.5 7 0 0 1 10 21Z",
  J: "M8 0H19M15 0V20C15 30.5 2 30.5 2 21",
  Q: "M1 9A9 9 0 0 1 19 9V19A9 9 0 0 1 1 19ZM11 20L21 30",
  K: "M3 0V28M18 0L3 17M9 11L19 28",
  A: "M0 28L10 0L20 28M4 19H16",
};

// Each is about 20 across, centred on the origin.
const SUITS = {
  C: "M0-10.5A4.9 4.9 0 0 1 3.9-2.6A4.9 4.9 0 1 1 1.2 4.2Q1.6 8 4 10H-4Q-1.6 8-1.2 4.2A4.9 4.9 0 1 1-3.9-2.6A4.9 4.9 0 0 1 0-10.5Z",
  D: "M0-11Q3.8-5 8.8 0Q3.8 5 0 11Q-3.8 5-8.8 0Q-3.8-5 0-11Z",
  H: "M0 10C-3 5.5-10 1.5-10-4.2C-10-10.5-2-11.5 0-5.5C2-11.5 10-10.5 10-4.2C10 1.5 3 5.5 0 10Z",
  S: "M0-11C3-6.5 9.5-3 9.5 2C9.5 7 3.5 8 1.1 4.3Q1.5 8 4 10H-4Q-1.5 8-1.1 4.3C-3.5 8-9.5 7-9.5 2C-9.5-3-3-6.5 0-11Z",
};
const STAR = "M0-11L3-3.9L10.5-3.4L4.8 1.6L6.5 9L0 5L-6.5 9L-4.8 1.6L-10.5-3.4L-3-3.9Z";

// A joker's suit is its colour.
const isRed = (suit) => "DHR".includes(suit);
const colourOf = (suit) => (isRed(suit) ? RED : BLACK);

const BLANK = `<rect x=".5" y=".5" width="99" height="139" rx="9" fill="${IVORY}" stroke="${EDGE}"/>`;

function pip(suit, x, y, scale) {
  const shape = SUITS[suit] ?? STAR;
  const engraving = `<path d="${shape}" transform="scale(.66)" fill="none" stroke="${IVORY}" stroke-width="${scale > 2 ? 1 : 1.7}"/>`;
  return `<g transform="translate(${x} ${y}) scale(${scale})"><path d="${shape}" fill="${colourOf(suit)}"/>${isRed(suit) ? engraving : ""}</g>`;
}

function index(rank, suit, x, y, scale) {
  return `<path d="${RANKS[rank]}" transform="translate(${x} ${y}) scale(${scale})" fill="none" stroke="${colourOf(suit)}" stroke-width="5" stroke-linecap="round" stroke-linejoin="round"/>`;
}

// Busts stand on the origin, and are 60 wide and 100 high.
const HEAD = `<path d="M-14-66H14V-50C14-30-14-30-14-50Z" fill="${SKIN}"/><path d="M-6-55v1.5M6-55v1.5" stroke-width="3"/><path d="M0-53l-1.5 6h2.5" fill="none" stroke-width="1.2"/>`;
const cap = (coat) =>
  `<path d="M-9-68Q-10-88 0-95Q10-88 9-68Z" fill="${BRASS}"/>
   <path d="M0-66Q-5-90-20-85Q-29-81-28-68Q-22-77-15-66ZM0-66Q5-90 20-85Q29-81 28-68Q22-77 15-66Z" fill="${coat}"/>
   <g fill="${BRASS}"><path d="M-17-68H17V-62H-17Z"/><circle cx="-28" cy="-65" r="3.5"/><circle cy="-96" r="3.5" fill="${coat}"/><circle cx="28" cy="-65" r="3.5"/></g>`;
const COURTS = {
  J: (coat, hair) =>
    `<path d="M-17-66H17L20-44Q14-38 10-43H-10Q-14-38-20-44Z" fill="${hair}"/>${HEAD}
     <path d="M-4-42Q1-39 5-43" fill="none"/><path d="M4-76Q8-98 27-97Q26-80 4-76Z" fill="${BRASS}"/>
     <path d="M-17-65C-32-76-10-84 4-81S27-72 17-65Z" fill="${coat}"/><path d="M-17-67H17V-62H-17Z" fill="${BRASS}"/>`,
  Q: (coat, hair) =>
    `<path d="M-15-68H15C22-58 18-48 24-36Q18-26 9-33H-9Q-18-26-24-36C-18-48-22-58-15-68Z" fill="${hair}"/>${HEAD}
     <path d="M0-67Q-5-58-15-56V-67H15V-56Q5-58 0-67Z" fill="${hair}"/><path d="M-4-42Q0-38 4-42Z" fill="${RED}" stroke="${RED}"/>
     <path d="M-15-67L-20-83Q-8-72 0-89Q8-72 20-83L15-67Z" fill="${BRASS}"/>
     <g fill="${coat}"><circle cx="-20" cy="-85" r="2.5"/><circle cy="-91" r="3"/><circle cx="20" cy="-85" r="2.5"/></g>`,
  K: (coat, hair) =>
    `<path d="M-17-66H17L21-42H-21Z" fill="${hair}"/>${HEAD}
     <path d="M-15-50Q-8-42 0-46Q8-42 15-50C17-34 8-27 0-22C-8-27-17-34-15-50Z" fill="${hair}"/><path d="M-3.5-39h7" stroke="${RED}" stroke-width="2"/>
     <path d="M-17-64L-23-91L-10-79L0-96L10-79L23-91L17-64Z" fill="${BRASS}"/><path d="M0-78l4 5l-4 5l-4-5Z" fill="${coat}"/>`,
  X: (coat) => `${HEAD}<path d="M-7-44Q0-34 7-44Z" fill="${IVORY}"/>${cap(coat)}
     <path d="M-22-31L-19-19L-10-27L0-15L10-27L19-19L22-31Q0-39-22-31Z" fill="${IVORY}"/>`,
};

function court(rank, suit) {
  const coat = colourOf(suit);
  const stripes = `<path d="M-24 -1V-21M-17-1V-27M24-1V-21M17-1V-27" stroke="${IVORY}" stroke-width="3" stroke-linecap="butt"/>`;
  return `<g transform="translate(63 132)" stroke="${BLACK}" stroke-width="1.5" stroke-linejoin="round" stroke-linecap="round">
    <path d="M-30 0V-12C-30-28-16-34 0-34S30-28 30-12V0Z" fill="${coat}"/>${isRed(suit) ? stripes : ""}
    <path d="M-13-33L-7 0H7L13-33Z" fill="${BRASS}"/><path d="M0-18v.1M0-9v.1" stroke-width="4"/>
    ${COURTS[rank](coat, isRed(suit) ? "#f6d489" : BLACK)}</g>`;
}

function face(rank, suit) {
  const picture = rank in COURTS ? court(rank, suit) : pip(suit, 61, 99, 3);
  return BLANK + picture + index(rank, suit, 10, 11, 1.08) + pip(suit, 21, 60, 1.15);
}

/** For cards too small to carry a picture. */
const miniature = (rank, suit) => BLANK + index(rank, suit, 30, 13, 1.95) + pip(suit, 50, 106, 2.5);

function back() {
  const lattice = [];
  for (let row = 0; row < 11; row++) {
    for (let column = row % 2; column < 9; column += 2) {
      lattice.push(`M${18 + column * 8} ${14 + row * 10.2}l4.5 5l-4.5 5l-4.5-5Z`);
    }
  }
  return `${BLANK}<rect x="5" y="5" width="90" height="130" rx="6" fill="${OXBLOOD}"/>
    <path d="${lattice.join("")}" fill="#a13a38"/>
    <g stroke="${BRASS}" stroke-width="1.5"><rect x="9.5" y="9.5" width="81" height="121" rx="3" fill="none"/>
    <circle cx="50" cy="70" r="21" fill="${OXBLOOD}"/></g>
    <path d="M38 59H62V67H60L58 63H53.5V79L57 80V83H43V80L46.5 79V63H42L40 67H38Z" fill="${BRASS}"/>`;
}

export const cards = { "card-back": back() };
for (const rank of Object.keys(RANKS)) {
  for (const suit of Object.keys(SUITS)) {
    cards[`card-${rank}${suit}`] = face(rank, suit);
    cards[`mini-${rank}${suit}`] = miniature(rank, suit);
  }
}
for (const suit of "BR") {
  const hat = `<g transform="translate(50 176) scale(1.42 1.65)" stroke="${BLACK}" stroke-width="1.5" stroke-linejoin="round">${cap(colourOf(suit))}</g>`;
  cards[`card-X${suit}`] = BLANK + court("X", suit) + pip(suit, 21, 25, 1.6);
  cards[`mini-X${suit}`] = BLANK + hat + pip(suit, 50, 108, 2.5);
}
