import assert from "node:assert/strict";
import { test } from "node:test";
import { expand } from "../../../frontend/src/core/patches";

const FIRST = {
  type: "frame",
  seq: 1,
  deadline: "soon",
  view: { pile: ["2H"], players: [{ hand: ["3S"] }] },
};
const patch = (set: object) => expand({ type: "patch", of: "frame", set } as { type: string });

test("a patch sets fields, adds to lists and can set null, and earlier frames stay as they were", () => {
  const first = expand(structuredClone(FIRST));
  const second = patch({ seq: 2, deadline: null, "view.pile.1": "3S", "view.players.0.hand": [] });
  assert.deepEqual(second, {
    type: "frame",
    seq: 2,
    deadline: null,
    view: { pile: ["2H", "3S"], players: [{ hand: [] }] },
  });
  assert.deepEqual(first, FIRST);
});

test("what a component does to a frame does not reach the next one", () => {
  (expand(structuredClone(FIRST)) as typeof FIRST).view.pile.pop();
  expand({ type: "night" });
  assert.deepEqual(patch({ seq: 2 }), { ...FIRST, seq: 2 });
});
