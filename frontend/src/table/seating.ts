// Tries every way of seating the others round the felt, and takes the one that draws the pieces largest.

import type { Needs, Shapes, Size } from "../core/game";
import { type Fit, scaleToFit } from "./layout";

/**
 * The number of seats along each edge. The sides run the felt's whole height, and the rest sit between them.
 */
interface Ring {
  side: number;
  top: number;
  bottom: number;
}

interface Room {
  size: Size;
  unit: number;
  /** The margin round the centre. */
  air: number;
}

interface Seating {
  ring: Ring;
  seat: Fit & { width: number };
  centre: Fit;
}

// These sizes are multiplied by the board's `unit`.
export const PLATE_HEIGHT = 44;
const ROOMY_NAME = 170;
const LARGEST_SEAT = 1.5;
const LARGEST_CENTRE = 2.3;

/** The sizes to try for a seat, from its least (0) to the largest that fits (1). */
const SEAT_SHARES = Array.from({ length: 21 }, (_, step) => step / 20);
const BETTER_SHAPE = 1.2;

function rings(seats: number, watching: boolean): Ring[] {
  const found: Ring[] = [];
  for (let side = 0; 2 * side <= seats; side++) {
    const between = seats - 2 * side;
    for (let bottom = 0; bottom <= (watching ? between / 2 : 0); bottom++) {
      found.push({ side, top: between - bottom, bottom });
    }
  }
  return found;
}

/** Scores a ring. People sit all round a table if they can, rather than in one long row. */
const roundness = ({ side, top, bottom }: Ring, watching: boolean) =>
  (top ? 1 : 0.75) *
  (side ? 1.05 : 1) *
  0.88 ** Math.max(0, top - Math.max(3, side + 1)) *
  (watching && !bottom ? 0.75 : 1);

/** Scores a scale. Below 1 a part's touch targets become too small, which nothing else makes up for. */
const worth = (scale: number) => (scale < 1 ? Math.max(scale, 0.01) ** 8 / 4 : scale);

const ranked = (shapes: Shapes) =>
  Object.entries(shapes).map(([shape, least], rank) => ({ shape, least, bonus: BETTER_SHAPE ** rank }));

function* seatings({ size: [width, height], unit, air }: Room, ring: Ring, needs: Needs) {
  const plate = PLATE_HEIGHT * unit;
  const flanks = ring.side ? 2 : 0;
  const rows = Math.sign(ring.top) + Math.sign(ring.bottom);
  const slot: Size = [width / (ring.top + flanks), height / Math.max(1, ring.side) - plate];

  for (const seat of ranked(needs.seat)) {
    const largest = Math.min(scaleToFit(seat.least, slot), LARGEST_SEAT * unit);
    for (const share of SEAT_SHARES) {
      const scale = Math.min(largest, 1 + (largest - 1) * share);
      const [seatWidth, seatHeight] = [seat.least[0] * scale, seat.least[1] * scale];
      // Once a seat's pieces are as large as the text, more room helps the centre more than the seat.
      const seatWorth = worth(Math.min(scale, unit)) * Math.max(1, scale / unit) ** 0.4;
      const middle: Size = [
        width - flanks * seatWidth - 2 * air,
        height - rows * (plate + seatHeight) - 2 * air,
      ];
      for (const centre of ranked(needs.centre)) {
        const centreScale = Math.min(scaleToFit(centre.least, middle), LARGEST_CENTRE * unit);
        // Half of the width that the centre can spare goes to the names beside it.
        const spare = flanks ? (middle[0] - centre.least[0] * centreScale) / 4 : width;
        const stretched = Math.min(slot[0], seatWidth + spare, Math.max(2 * seatWidth, ROOMY_NAME * unit));
        const names = Math.min(1, stretched / (ROOMY_NAME * unit)) ** 0.25;
        const seating: Seating = {
          ring,
          seat: { shape: seat.shape, scale, width: stretched, height: seatHeight },
          centre: { shape: centre.shape, scale: centreScale },
        };
        yield {
          seating,
          score: seatWorth * seat.bonus * worth(centreScale) * centre.bonus * names,
        };
      }
    }
  }
}

/** Returns the best seating. `seats` counts every seat for a spectator, and the other seats for a player. */
export function arrange(room: Room, seats: number, watching: boolean, needs: Needs): Seating {
  const all = rings(seats, watching).flatMap((ring) =>
    [...seatings(room, ring, needs)].map(({ seating, score }) => ({
      seating,
      score: score * roundness(ring, watching),
    })),
  );
  return all.reduce((best, other) => (other.score > best.score ? other : best)).seating;
}

/** Deals seats to the edges, clockwise: along the bottom, up the left, along the top and down the right. */
export function edges({ side, top, bottom }: Ring, seats: number[]) {
  const waiting = [...seats];
  const take = (count: number) => waiting.splice(0, count);
  return { bottom: take(bottom), left: take(side), top: take(top), right: take(side) };
}
