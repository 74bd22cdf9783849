// Line icons on a 24-unit grid, drawn in the colour of the text round them.

const ring = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;

export const PATHS = {
  back: "M15 5l-7 7l7 7",
  bell: "M4.5 17.5c2-2 1.5-5 1.8-8a5.7 5.7 0 0 1 11.4 0c.3 3-.2 6 1.8 8ZM10 21h4",
  book: "M12 6.5C10 4.5 6 4.5 3 5v13.5c3-.5 7-.5 9 1.5c2-2 6-2 9-1.5V5c-3-.5-7-.5-9 1.5V20",
  bot: "M7 8h10a3 3 0 0 1 3 3v5a3 3 0 0 1-3 3H7a3 3 0 0 1-3-3v-5a3 3 0 0 1 3-3ZM12 8V4M9 12.5v2M15 12.5v2",
  chart: "M4 4v16h16M8 15l4-5l3 3l5-7",
  chat: "M6 4h12a3 3 0 0 1 3 3v6a3 3 0 0 1-3 3h-6l-5 4v-4H6a3 3 0 0 1-3-3V7a3 3 0 0 1 3-3Z",
  check: "M5 12.5l4.5 4.5L19 7",
  clock: `${ring(12, 12, 9)}M12 7v5l3 2`,
  close: "M6 6l12 12M18 6L6 18",
  copy: "M9 9h11v11H9ZM5 15H4V4h11v1",
  download: "M12 4v11M7 11l5 5l5-5M5 20h14",
  eye: `M2 12C6 4 18 4 22 12C18 20 6 20 2 12Z${ring(12, 12, 2.5)}`,
  first: "M18 6l-6 6l6 6M7 6v12",
  flag: "M5 21V4h14l-3 4.5l3 4.5H5",
  flame: "M12 3c1 5 7 6 7 11.5a7 6.5 0 0 1-14 0C5 12 6.5 10 8 9c0 2 1 3 2 3c1-3 0-6 2-9Z",
  globe: `${ring(12, 12, 9)}M3 12h18M12 3c-5 5-5 13 0 18c5-5 5-13 0-18`,
  hint: "M9 17c0-3-3-3.5-3-8a6 6 0 0 1 12 0c0 4.5-3 5-3 8ZM10 21h4",
  last: "M6 6l6 6l-6 6M17 6v12",
  link: "M9.5 14.5l5-5M11 6.5l1.5-1.5a4.5 4.5 0 0 1 6.5 6.5L17.5 13M13 17.5L11.5 19A4.5 4.5 0 0 1 5 12.5L6.5 11",
  list: "M9 6h11M9 12h11M9 18h11M4 6h.1M4 12h.1M4 18h.1",
  menu: "M4 6h16M4 12h16M4 18h16",
  minus: "M5 12h14",
  muted: "M4 9h3.5L12 5v14l-4.5-4H4ZM16 9.5l5 5M21 9.5l-5 5",
  next: "M9 5l7 7l-7 7",
  offline:
    "M3 3l18 18M2 9c1-1 2.5-2 4-2.5M11 5c4 0 8 1 11 4M6 13c1-1 3-2 5-2M9.5 16.5c1.5-1 3.5-1 5 0M12 20h.1",
  pause: "M8 5v14M16 5v14",
  people: `${ring(9, 8, 3.5)}M2.5 20c0-7 13-7 13 0M16 4.5c3.5 1 3.5 6 0 7M18.5 15c2 1 3 2.5 3 5`,
  play: "M7 4.5v15L19.5 12Z",
  plus: "M5 12h14M12 5v14",
  repeat: "M19.5 14A8 8 0 1 1 18 7l2 2M20 4v5h-5",
  share: "M12 15V3M8 7l4-4l4 4M7 11H5v10h14V11h-2",
  sound: "M4 9h3.5L12 5v14l-4.5-4H4ZM15.5 9.5c1.3 1.3 1.3 3.7 0 5M18.5 6.5c3 3 3 8 0 11",
  tally: "M6 5v14M10 5v14M14 5v14M18 5v14M3 16.5l18-9",
  theme: "M20 14.5A8.5 8.5 0 1 1 9.5 4A7 7 0 0 0 20 14.5Z",
  trophy: "M7 4h10v6a5 5 0 0 1-10 0ZM7 6H3.5c0 3 1 5 3.5 5M17 6h3.5c0 3-1 5-3.5 5M12 15v5M8 20h8",
  user: `${ring(12, 8, 4)}M4.5 21c0-8 15-8 15 0`,
  warning: "M12 3.5L22 20H2ZM12 10v4M12 17h.1",
};

export const icons = Object.fromEntries(
  Object.entries(PATHS).map(([name, path]) => [
    `icon-${name}`,
    `<path d="${path}" fill="none" stroke="currentColor" stroke-width="2" stroke-linecap="round" stroke-linejoin="round"/>`,
  ]),
);
