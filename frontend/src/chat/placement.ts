// Finds a place for a speech bubble: near its speaker, and clear of whatever must stay in view.

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

const STEP = 4;
/** A bubble would go this many pixels further away sooner than lie wholly on something worth seeing. */
const COVERING_COSTS = 150;

/** Returns by how much two boxes overlap along each axis. A gap between them is negative. */
const shared = (one: Box, other: Box) =>
  [
    Math.min(one.x + one.width, other.x + other.width) - Math.max(one.x, other.x),
    Math.min(one.y + one.height, other.y + other.height) - Math.max(one.y, other.y),
  ] as const;

export const overlap = (one: Box, other: Box) =>
  shared(one, other).reduce((area, length) => area * Math.max(0, length), 1);

export const middleOf = ({ x, y, width, height }: Box) => [x + width / 2, y + height / 2] as const;

function distance(one: Box, other: Box): number {
  const [[x, y], [otherX, otherY]] = [middleOf(one), middleOf(other)];
  const gap = Math.hypot(...shared(one, other).map((length) => Math.min(0, length)));
  return gap + Math.hypot(x - otherX, y - otherY) / 5;
}

interface Surroundings {
  room: Box;
  speaker: Box;
  /** The bubble never touches these. */
  keepClear: Box[];
  /** The bubble covers as little of these as it can. */
  avoid: Box[];
}

/** Returns the best place for a bubble that can take any of these sizes, or nothing if it fits nowhere. */
export function place(
  sizes: Pick<Box, "width" | "height">[],
  { room, speaker, keepClear, avoid }: Surroundings,
) {
  let best: Box | undefined;
  let least = Infinity;
  for (const { width, height } of sizes)
    for (let y = room.y; y + height <= room.y + room.height; y += STEP) {
      for (let x = room.x; x + width <= room.x + room.width; x += STEP) {
        const box = { x, y, width, height };
        const away = distance(box, speaker);
        if (away >= least || overlap(box, speaker) || keepClear.some((other) => overlap(box, other)))
          continue;
        const covered = avoid.reduce((area, other) => area + overlap(box, other), 0) / (width * height);
        const cost = away + COVERING_COSTS * Math.min(1, covered);
        if (cost < least) [best, least] = [box, cost];
      }
    }
  return best;
}
