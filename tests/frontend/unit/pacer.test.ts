import assert from "node:assert/strict";
import { afterEach, test } from "node:test";
import { remember } from "../../../frontend/src/core/preferences";
import type { Frame } from "../../../frontend/src/core/protocol";
import { Pacer, RECENT_STEPS } from "../../../frontend/src/table/pacer";
import { advance, setHidden, useFakeTime } from "./support/time";

useFakeTime();
afterEach(() => {
  setHidden(false);
  remember("quick", false);
});

const frame = (seq: number, more = {}) => ({ seq, status: "playing", clock: 600, ...more }) as Frame;

/** Returns a pacer that showed step 10, and has just been given these frames. */
function given(frames: Frame[], linger = 0): Pacer {
  const pacer = new Pacer(
    frame(10),
    () => linger,
    () => {},
  );
  for (const each of frames) pacer.push(each);
  return pacer;
}

test("steps that come at once are shown one by one", () => {
  const pacer = given([frame(11), frame(12)]);
  advance(449);
  assert.equal(pacer.shown.seq, 11);
  advance(1);
  assert.deepEqual([pacer.shown.seq, pacer.settled], [12, false]);
  advance(450);
  assert.ok(pacer.settled);
});

test("a step stays for as long as its game asks", () => {
  const pacer = given([frame(11), frame(12)], 2000);
  advance(1999);
  assert.equal(pacer.shown.seq, 11);
  advance(1);
  assert.equal(pacer.shown.seq, 12);
});

test("skipping shows the next step at once", () => {
  const pacer = given([frame(11), frame(12), frame(13)], 2000);
  pacer.skip();
  assert.equal(pacer.shown.seq, 12);
});

for (const [clock, lag] of [
  [600, 6000],
  [10, 2500],
] as const) {
  test(`on a clock of ${clock} s the table is at most ${lag} ms behind`, () => {
    const pacer = given([frame(11), frame(12, { clock })], 60000);
    advance(lag - 1);
    assert.equal(pacer.shown.seq, 11);
    advance(1);
    assert.equal(pacer.shown.seq, 12);
  });
}

test("a newer copy of a step replaces it, and an older step is ignored", () => {
  const [waiting, shown] = [frame(12, { rematch: "a" }), frame(12, { rematch: "b" })];
  const pacer = given([frame(11), frame(12), waiting, frame(9)]);
  advance(2000);
  assert.equal(pacer.shown, waiting);
  pacer.push(shown);
  assert.equal(pacer.shown, shown);
});

test("a jump is not animated, and starts the recent steps afresh", () => {
  const pacer = given([frame(15)]);
  assert.deepEqual([pacer.fresh, pacer.settled, pacer.recent], [false, true, [frame(15)]]);
});

test("the quick pace holds nothing back, and only the last few steps are kept", () => {
  remember("quick", true);
  const pacer = given(Array.from({ length: 30 }, (_, index) => frame(11 + index)));
  assert.deepEqual([pacer.shown.seq, pacer.recent.length], [40, RECENT_STEPS]);
});

test("a hidden tab holds nothing back", () => {
  setHidden(true);
  const pacer = given([frame(11), frame(12)]);
  assert.deepEqual([pacer.shown.seq, pacer.settled], [12, true]);
});

test("the start and the end of a race wait for no earlier step", () => {
  const pacer = given([frame(11), frame(12), frame(13, { interruptible: true })], 2000);
  advance(1);
  assert.equal(pacer.shown.seq, 13);
  pacer.push(frame(14));
  pacer.push(frame(15));
  advance(1);
  assert.equal(pacer.shown.seq, 14);
});
