// The files that the build draws.

import { pictures } from "./pictures.mjs";

const svg = (attributes, body) => `<svg xmlns="http://www.w3.org/2000/svg"${attributes}>${body}</svg>`;

const symbols = Object.entries(pictures).map(([id, art]) => `<symbol id="${id}">${art}</symbol>`);

/** The template tags copy their pictures out of this. */
export const sprite = svg("", symbols.join("").replace(/\n\s*/g, ""));

export const favicon = svg(
  ' viewBox="-7 -7 62 62"',
  `<rect x="-7" y="-7" width="62" height="62" rx="14" fill="#14503a"/>${pictures.logo}`,
);
