// The expected values are the examples in docs/records.md.

import assert from "node:assert/strict";
import { test } from "node:test";
import { commitmentTo, Draws } from "../../../frontend/src/fairness/draws";

const SEED = "000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f";
const PACK = [..."23456789TJQKA"].flatMap((rank) => [..."CDHS"].map((suit) => rank + suit));

test("the commitment is the hash of the seed's bytes", () => {
  assert.equal(commitmentTo(SEED), "630dcd2966c4336691125448bbb25b4ff412a49c732db2c8abc1b8581bd710dd");
});

test("each roll goes on where the last one ended", () => {
  const draws = new Draws(SEED, []);
  assert.deepEqual([...draws.roll(2), ...draws.roll(4)], [6, 4, 4, 3, 5, 6]);
});

test("a pack is sorted as text and then shuffled", () => {
  const deck = new Draws(SEED, []).shuffle(PACK);
  assert.deepEqual([...deck.slice(0, 5), deck.at(-1)], ["KH", "5S", "4S", "QS", "9C", "3C"]);
});

test("entropy changes the dice and the seats", () => {
  const draws = new Draws(SEED, ["c0ffee", ""]);
  assert.deepEqual(draws.roll(2), [6, 6]);
  assert.deepEqual(draws.seat([0, 1]), [1, 0]);
});

test("chairs that sent no entropy leave the seed as the key", () => {
  assert.deepEqual(new Draws(SEED, ["", ""]).roll(6), [6, 4, 4, 3, 5, 6]);
});
