// Shares the board's room between the felt and the viewer's place: see docs/frontend.md.

import type { Needs, Shapes, Size } from "../core/game";

/** The shape that a part is to take, and how many times its least size there is room for. */
export interface Fit {
  shape: string;
  scale: number;
  /** Missing for the centre, which takes what is left. */
  height?: number;
}

/** These fit every supported window, with eight seats. */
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

export const scaleToFit = (least: Size, room: Size) => Math.min(room[0] / least[0], room[1] / least[1]);

/**
 * `unit` is the scale of words and buttons, and `ease` that of margins, which a phone goes without.
 * `mine` is missing for a spectator.
 */
export function divide(board: Size, mine?: Shapes) {
  const [width, height] = board;
  // Both grow half as fast as the room, which leaves the rest to the pieces. Words may use a tall phone's height.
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

/** The felt alone, with everything on it growing as fast as the room. */
export const magnify = (board: Size): ReturnType<typeof divide> => ({
  unit: Math.max(1, scaleToFit(FELT_ALONE, board)),
  ease: 0,
  beside: false,
  dockWidth: 0,
});
