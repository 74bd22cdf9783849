import assert from "node:assert/strict";
import { test } from "node:test";
import type { Frame } from "../../../frontend/src/core/protocol";
import { onTurn, Race } from "../../../frontend/src/table/race";
import { advance, useFakeTime } from "./support/time";

useFakeTime();

const players = [{ name: "First" }, { name: "Second" }, { name: "Third" }];

/** Returns seat 2's frame after a step by `actor`, while seat 0 is to act. */
const frame = (seq: number, actor: number, prompt: number | null, interruptible = true) =>
  ({
    seq,
    prompt,
    interruptible,
    players,
    seat: 2,
    to_act: [0],
    legal: prompt ? [{ type: "jump" }] : [],
    events: [{ seat: actor }],
  }) as unknown as Frame;

function after(first: Frame, ...later: Frame[]): Race {
  const race = new Race(first);
  for (const each of later) race.note(each);
  return race;
}

test("an offer to play out of turn is not a turn", () => {
  const { prompt, legal } = onTurn(frame(5, 1, 5));
  assert.deepEqual([prompt, legal], [null, []]);
  const turn = { ...frame(5, 1, 5), to_act: [2] };
  assert.equal(onTurn(turn), turn);
});

test("whoever took the chance away is named, and a tap soon after is forgiven", () => {
  const race = after(frame(5, 1, 5), frame(6, 0, null));
  advance(1499);
  assert.equal(race.justLost, "First was quicker.");
  advance(1);
  assert.deepEqual([race.justLost, race.lost], [undefined, "First was quicker."]);
});

test("after steps that were missed, nobody is named", () => {
  assert.equal(after(frame(5, 1, 5), frame(8, 0, null)).lost, "The table had already moved on.");
});

test("no race is lost by moving first, by keeping a prompt, or where there are no races", () => {
  assert.equal(after(frame(5, 1, 5), frame(6, 2, null)).lost, undefined);
  assert.equal(after(frame(5, 1, 5), frame(6, 1, 5)).lost, undefined);
  assert.equal(after(frame(5, 1, 5, false), frame(6, 0, null)).lost, undefined);
});
