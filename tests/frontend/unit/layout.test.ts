import assert from "node:assert/strict";
import { test } from "node:test";
import type { Needs, Size } from "../../../frontend/src/core/game";
import { spread } from "../../../frontend/src/games/shithead/hand";
import { divide, USUAL_NEEDS } from "../../../frontend/src/table/layout";
import { abridged, brief } from "../../../frontend/src/table/names";
import { arrange, edges, PLATE_HEIGHT } from "../../../frontend/src/table/seating";

const FELTS: Size[] = [
  [352, 300],
  [382, 560],
  [460, 300],
  [1000, 560],
];
const room = (size: Size) => ({ size, unit: 1, air: 4 });

test("up to eight seats and the centre fit the felt, and none is below its least size", () => {
  for (const size of FELTS) {
    for (let seats = 1; seats <= 8; seats++) {
      const where = `${seats} seats on ${size}`;
      const { ring, seat, centre } = arrange(room(size), seats, seats === 8, USUAL_NEEDS);
      const tall = PLATE_HEIGHT + (seat.height ?? 0);
      const [flanks, rows] = [ring.side ? 2 : 0, Math.sign(ring.top) + Math.sign(ring.bottom)];
      const widths = [(ring.top + flanks) * seat.width, flanks * seat.width + 150 * centre.scale];
      const heights = [ring.side * tall, rows * tall + 120 * centre.scale];
      assert.equal(2 * ring.side + ring.top + ring.bottom, seats, where);
      assert.ok(Math.min(seat.scale, centre.scale) >= 1, where);
      assert.ok(Math.max(...widths) <= size[0] + 0.01, where);
      assert.ok(Math.max(...heights) <= size[1] + 0.01, where);
    }
  }
});

test("the bottom edge is left to a player, and is used for a spectator", () => {
  const bottom = (watching: boolean) => arrange(room([1000, 560]), 4, watching, USUAL_NEEDS).ring.bottom;
  assert.deepEqual([bottom(false), bottom(true)], [0, 1]);
});

test("the centre takes its best shape only where that fits", () => {
  const needs: Needs = { ...USUAL_NEEDS, centre: { plain: [150, 120], best: [500, 120] } };
  const shape = (size: Size) => arrange(room(size), 1, false, needs).centre.shape;
  assert.deepEqual([shape([352, 300]), shape([1400, 560])], ["plain", "best"]);
});

test("seats are dealt clockwise from the bottom", () => {
  assert.deepEqual(edges({ side: 2, top: 1, bottom: 1 }, [3, 4, 5, 0, 1, 2]), {
    bottom: [3],
    left: [4, 5],
    top: [0],
    right: [1, 2],
  });
});

test("the viewer's place is narrow on a phone, wide on a desktop, and beside the felt on a phone on its side", () => {
  const place = (board: Size) => {
    const { mine, beside } = divide(board, { narrow: [300, 122], wide: [640, 76] });
    assert.ok(mine && mine.scale >= 1);
    return [mine.shape, beside];
  };
  assert.deepEqual(place([360, 460]), ["narrow", false]);
  assert.deepEqual(place([1400, 800]), ["wide", false]);
  assert.deepEqual(place([800, 320]), ["narrow", true]);
});

test("a hand of up to 14 ranks fits a phone, and a finger's width of each rank shows", () => {
  for (let count = 1; count <= 14; count++) {
    const { "--columns": columns, ...lengths } = spread([344, 150], count);
    const [card = 0, step = 0, last = 0] = Object.values(lengths).map(Number.parseFloat);
    assert.ok(card > 0 && Math.min(step, last) >= 44, `${count} ranks`);
    assert.ok((columns - 1) * step + last <= 344.01, `${count} ranks`);
    assert.ok(Math.ceil(count / columns) * card * 1.4 <= 150, `${count} ranks`);
  }
});

test("a hand takes a second row only when its cards are then larger", () => {
  const columns = (count: number) => spread([344, 150], count)["--columns"];
  assert.deepEqual([columns(3), columns(12)], [3, 6]);
});

test("a long name is cut between letters, never inside one", () => {
  assert.equal(brief("Thirteen long"), "Thirteen long");
  assert.equal(brief("🎲".repeat(14)), `${"🎲".repeat(12)}…`);
});

test("a name that begins with another player's name is cut as a whole", () => {
  const players = ["Bartholomew the", "Bartholomew the Second"].map((name) => ({ name }));
  assert.equal(abridged("Bartholomew the Second won.", players as never, 300), "Bartholomew … won.");
});
