// Shares the board's room between the felt and the viewer's place: see docs/frontend.md.

import type { Needs, Shapes, Size } from "../core/game";

/** The shape that a part is to take, and its scale as a multiple of that shape's least size. */
export interface Fit {
  shape: string;
  scale: number;
  /** The centre has no height, since it takes what is left. */
  height?: number;
}

/** The needs of a game that declares none. They fit every supported window, even with eight seats. */
export const USUAL_NEEDS: Needs = {
  seat: { usual: [64, 44] },
  centre: { usual: [150, 120] },
  mine: { usual: [340, 150] },
};

/** The board of a 360 × 550 phone that shows an alert. Every scale is 1 here. */
const SMALLEST: Size = [360, 460];
const FELT_ALONE: Size = [560, 290];
const NARROWEST_ON_ITS_SIDE = 600;
const WIDEST_DOCK = 860;
const DOCK_PADDING = 8;
const STATUS_HEIGHT = 56;
const STATUS_WIDTH = 166;
const TICKER_HEIGHT = 46;

export const scaleToFit = (least: Size, room: Size) => Math.min(room[0] / least[0], room[1] / least[1]);

/**
 * Divides the board. `unit` is the scale of text and buttons. `ease` is that of margins, and 0 on a phone.
 * A spectator has no `mine`.
 */
export function divide(board: Size, mine?: Shapes) {
  const [width, height] = board;
  // `unit` and `ease` grow half as fast as the board, which leaves the rest of the room to the pieces. Text
  // may also use a tall phone's height.
  const unit = Math.max(1, (1 + scaleToFit(SMALLEST, [width * 1.2, height])) / 2);
  const ease = Math.max(0, (scaleToFit(SMALLEST, board) - 1.1) / 2);
  const beside = height < SMALLEST[1] && width >= NARROWEST_ON_ITS_SIDE;
  const widest = beside ? width * 0.44 : Math.min(width - 120 * ease, WIDEST_DOCK * unit);
  if (!mine) return { unit, ease, beside, dockWidth: beside ? STATUS_WIDTH : widest };

  const shapes = Object.entries(mine);
  const [shape, least] =
    shapes.findLast(([, [needed]]) => needed * unit <= widest - DOCK_PADDING) ??
    (shapes[0] as [string, Size]);
  const dockWidth = Math.min(width, Math.max(widest, least[0] + DOCK_PADDING));
  const spare = Math.max(0, height / unit / SMALLEST[1] - 1);
  const mineHeight = beside
    ? Math.min(height - STATUS_HEIGHT, least[1] * 1.4)
    : least[1] * unit * (1 + Math.min(spare * 0.45, 0.35));
  const scale = scaleToFit(least, [dockWidth - DOCK_PADDING, mineHeight]);
  return { unit, ease, beside, dockWidth, mine: { shape, scale, height: mineHeight } };
}

/** Gives the whole board to the felt, and scales everything on it with the board. */
export const magnify = (board: Size): ReturnType<typeof divide> => ({
  unit: Math.max(1, scaleToFit(FELT_ALONE, board)),
  ease: 0,
  beside: false,
  dockWidth: 0,
});

/** Returns the shape that can be drawn largest in that room. */
export const largestFit = (shapes: Shapes, room: Size): Fit =>
  Object.entries(shapes)
    .map(([shape, least]) => ({ shape, scale: scaleToFit(least, room) }))
    .reduce((best, other) => (other.scale >= best.scale ? other : best));

/** Gives the whole board to the viewer's own pieces, apart from the last lines of the log. */
export function fillWithHand(board: Size, mine: Shapes): ReturnType<typeof divide> {
  const { unit } = divide(board);
  const height = board[1] - (STATUS_HEIGHT + TICKER_HEIGHT) * unit;
  const fit = largestFit(mine, [board[0] - DOCK_PADDING, height]);
  return { unit, ease: 0, beside: false, dockWidth: board[0], mine: { ...fit, height } };
}
