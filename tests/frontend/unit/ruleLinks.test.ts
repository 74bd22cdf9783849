import assert from "node:assert/strict";
import { test } from "node:test";
import type { GameInfo } from "../../../frontend/src/core/protocol";
import { linkTo, MAX_NAME, readLink } from "../../../frontend/src/pages/ruleLinks";

const choices = (...values: string[]) => values.map((value) => ({ value, label: value }));
const CLASSIC = { force: false, packs: "auto", joker: "none", powers: { "2": "reset", T: "burn" } };
const GAME = {
  key: "cards",
  options: [
    { key: "force", kind: "toggle" },
    { key: "packs", kind: "number", choices: choices("auto") },
    { key: "joker", kind: "one_of", choices: choices("none", "dump") },
    { key: "powers", kind: "assignment", keys: choices("2", "7", "T"), choices: choices("reset", "burn") },
  ],
  presets: [
    { key: "classic", rules: CLASSIC },
    { key: "school", rules: { ...CLASSIC, force: true } },
  ],
} as unknown as GameInfo;

const read = (query: string) => readLink(GAME, new URLSearchParams(query));

test("a link gives back every kind of option, and the name", () => {
  const rules = { force: false, packs: 2, joker: "dump", powers: { "7": "reset", T: "burn" } };
  const set = { preset: "school", rules, name: "Tom & Jerry’s" };
  assert.deepEqual(read(new URL(linkTo(GAME, set)).search), { set, unknown: [] });
});

test("letter case and spaces do not matter", () => {
  assert.deepEqual(read("JOKER=+Dump+&force=TRUE")?.set.rules, { joker: "dump", force: true });
});

test("an option that agrees with the preset is no change, whatever the order of its keys", () => {
  assert.deepEqual(read("preset=school&force=true&powers=T:burn,2:reset")?.set.rules, {});
});

test("what the site does not know is listed, and the rest is kept", () => {
  assert.deepEqual(read("preset=pub&joker=wild&powers=9:burn&force=yes&hats=3&packs=2"), {
    set: { preset: "classic", rules: { packs: 2 }, name: undefined },
    unknown: ["preset=pub", "joker=wild", "powers=9:burn", "force=yes", "hats=3"],
  });
});

test("the parameters that apps add to a link are ignored", () => {
  assert.deepEqual(read("force=true&utm_source=chat&fbclid=1")?.unknown, []);
});

test("a link with neither a preset nor an option carries no rules", () => {
  assert.equal(read("game=cards&name=Ours"), undefined);
});

test("a long name is cut", () => {
  assert.equal(read(`preset=classic&name=${"x".repeat(99)}`)?.set.name?.length, MAX_NAME);
});
