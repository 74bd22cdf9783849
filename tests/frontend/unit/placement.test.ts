import assert from "node:assert/strict";
import { test } from "node:test";
import { type Box, overlap, place } from "../../../frontend/src/chat/placement";

const box = (x: number, y: number, width: number, height: number): Box => ({ x, y, width, height });
const [room, speaker] = [box(0, 0, 360, 540), box(150, 0, 60, 42)];
const WIDE = { width: 180, height: 30 };
const NARROW = { width: 100, height: 60 };

test("a bubble lies right by its speaker", () => {
  const found = place([WIDE], { room, speaker, keepClear: [], avoid: [] }) as Box;
  assert.equal(overlap(found, speaker), 0);
  assert.ok(Math.hypot(found.x - 90, found.y - 42) < 5, "It is centred under the speaker.");
});

test("it takes a narrower shape if that fits nearer", () => {
  const keepClear = [box(0, 66, 360, 200), box(150, 42, 60, 24)];
  assert.equal(place([WIDE, NARROW], { room, speaker, keepClear, avoid: [] })?.width, NARROW.width);
});

test("it covers what is worth seeing only if it must, and a control never", () => {
  const [pile, hand] = [box(0, 42, 360, 60), box(0, 140, 360, 400)];
  const found = place([WIDE], { room, speaker, keepClear: [hand], avoid: [pile] }) as Box;
  assert.deepEqual([overlap(found, pile), overlap(found, hand)], [0, 0]);
  assert.ok(place([WIDE], { room, speaker, keepClear: [box(0, 102, 360, 440)], avoid: [pile] }));
  assert.equal(place([WIDE], { room, speaker, keepClear: [box(0, 42, 360, 500)], avoid: [] }), undefined);
});
