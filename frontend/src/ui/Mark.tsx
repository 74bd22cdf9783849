import { page } from "../core/page";

type Shape = [path: string, colour: string];

const dot = (x: number, y: number, r: number) =>
  `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;

const HEAP: Shape[] = [
  ["M5 23a4 4 0 0 1 0-8h14a4 4 0 0 1 0 8Z", "#7a4721"],
  ["M7 16.5a3.4 3.4 0 0 1 0-6.8h10a3.4 3.4 0 0 1 0 6.8Z", "#93592d"],
  ["M9.3 11a2.6 2.6 0 0 1 0-5.2C11 5.6 12 4 11.5 1.5c4 .8 6.5 4 5.5 7c-.4 1.5-1.3 2.5-2.7 2.5Z", "#ab6d3b"],
  [dot(9.2, 14.5, 2.2) + dot(14.8, 14.5, 2.2), "#fffcf3"],
  [dot(9.6, 14.9, 1) + dot(14.4, 14.9, 1), "#2b1a06"],
];

const DUNCES_CAP: Shape[] = [
  ["M12 2L20 22q-8 3-16 0Z", "#fffcf3"],
  ["M9.6 8h4.8l1.4 3.5H8.2ZM6.8 15h10.4l1.4 3.5H5.4Z", "#b53a2b"],
  [dot(12, 2.5, 2), "#eab54e"],
];

/** The shapes of the loser's mark, on a grid of 24. */
export const MARK = page.site.family_friendly ? DUNCES_CAP : HEAP;

export const Mark = () => (
  <svg class="mark" viewBox="0 0 24 24" aria-hidden="true" data-mark={MARK === HEAP ? "heap" : "cap"}>
    {MARK.map(([path, colour]) => (
      <path key={path} d={path} fill={colour} />
    ))}
  </svg>
);
