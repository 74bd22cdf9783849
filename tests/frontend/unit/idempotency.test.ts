import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { goTo, keyFor, noteAnswered } from "../../../frontend/src/core/idempotency";
import { advance, useFakeTime } from "./support/time";

const comeBack = () => void dispatchEvent(Object.assign(new Event("pageshow"), { persisted: true }));

useFakeTime();
beforeEach(comeBack);

test("a write that got no answer keeps its key", () => {
  const key = keyFor("POST matches/");
  advance(5000);
  assert.equal(keyFor("POST matches/"), key);
});

test("another write gets another key", () => {
  assert.notEqual(keyFor("POST matches/"), keyFor("POST guests/"));
});

test("after the answer, only a double tap keeps the key", () => {
  const key = keyFor("POST matches/");
  noteAnswered(key);
  advance(700);
  assert.equal(keyFor("POST matches/"), key);
  advance(1);
  assert.notEqual(keyFor("POST matches/"), key);
});

test("a late answer to an earlier write does not end the key of the latest", () => {
  const [earlier, latest] = [keyFor("POST guests/"), keyFor("POST matches/")];
  noteAnswered(earlier);
  advance(5000);
  assert.equal(keyFor("POST matches/"), latest);
});

test("a key lasts while the next page loads, and ends when the back button returns to this one", () => {
  const key = keyFor("POST matches/");
  noteAnswered(key);
  goTo("/m/1/");
  advance(5000);
  assert.equal(keyFor("POST matches/"), key);
  comeBack();
  assert.notEqual(keyFor("POST matches/"), key);
});
