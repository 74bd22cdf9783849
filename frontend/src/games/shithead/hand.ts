import type { Size } from "../../core/game";

/** However far cards overlap, a finger's width of each shows. */
const FINGER = 44;
/** At least this share of a card's width shows, so that its rank, its count and its power can be read. */
const SHOWING = 0.7;
const TALL = 1.4;
/** The room above a card for lifting it, and beside it for the rest of its bunch, as shares of its width. */
const LIFT = 0.2;
const FAN = 0.18;

function inRows([width, height]: Size, count: number, rows: number, showing: number) {
  const columns = Math.ceil(count / rows);
  const widest = width - (columns - 1) * FINGER;
  const card = Math.min(
    height / rows / (TALL + LIFT / rows),
    widest / (1 + FAN),
    width / ((columns - 1) * showing + 1 + FAN),
  );
  const last = Math.max(FINGER, card * (1 + FAN));
  const step = Math.max(FINGER, Math.min(last * 1.04, (width - last) / Math.max(1, columns - 1)));
  return { columns, card: widest < FINGER ? 0 : card, step, last };
}

/** Lays out a row of bunches, in two rows or three if that makes the cards larger. */
export function spread(room: Size, count: number, apart = false) {
  const { columns, card, step, last } = [1, 2, 3]
    .map((rows) => inRows(room, count, rows, apart ? 1 + FAN : SHOWING))
    .reduce((best, other) => (other.card > best.card ? other : best));
  return { "--columns": columns, "--card": `${card}px`, "--step": `${step}px`, "--last": `${last}px` };
}
