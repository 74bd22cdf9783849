import assert from "node:assert/strict";
import { test } from "node:test";
import { t, tn } from "../../../frontend/src/core/language";
import { duration, roughly, say, stopwatch } from "../../../frontend/src/core/words";

test("braces in a player's name stay as they are", () => {
  assert.equal(t("{name} has {count}", { name: "{count}", count: 1500 }), "{count} has 1,500");
  assert.equal(say("{0} beat {1}.", [{ name: "{1}" }, { name: "Guest" }]), "{1} beat Guest.");
});

test("only one of a thing is singular", () => {
  const cards = [0, 1, 2].map((count) => tn("{count} card", "{count} cards", count));
  assert.deepEqual(cards, ["0 cards", "1 card", "2 cards"]);
});

test("a duration is given in the largest unit that divides it", () => {
  assert.deepEqual([90, 120, 3600, 172800].map(duration), ["90 seconds", "2 minutes", "1 hour", "2 days"]);
});

test("a rough duration is given in the largest unit that there are two of", () => {
  assert.deepEqual([0, 119, 150, 90000].map(roughly), ["0 seconds", "119 seconds", "3 minutes", "25 hours"]);
});

test("a stopwatch pads its seconds", () => {
  assert.deepEqual([5, 605].map(stopwatch), ["0:05", "10:05"]);
});
