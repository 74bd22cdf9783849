import assert from "node:assert/strict";
import { afterEach, beforeEach, mock, test } from "node:test";
import { type Loss, ReconnectingSocket } from "../../../frontend/src/core/socket";
import { FakeSocket } from "./support/sockets";
import { advance, setHidden, useFakeTime } from "./support/time";

const [HELLO, PING] = [{ type: "hello" }, { type: "ping" }];

let heard: [type: string, first: boolean][];
let losses: Loss[];
const socket = new ReconnectingSocket({
  message: ({ type }, first) => heard.push([type, first]),
  lost: (loss) => losses.push(loss),
});

afterEach(() => socket.open(undefined));
useFakeTime();
beforeEach(() => {
  mock.method(Math, "random", () => 0.5); // which leaves each wait as it is
  [heard, losses, FakeSocket.all, socket.awaitingAnswer] = [[], [], [], false];
  socket.open("/ws/me/");
  FakeSocket.last.receive(HELLO);
});

/** Drops the socket, and returns the milliseconds until the next attempt. */
function waitAfterDrop(): number {
  const dropped = FakeSocket.last;
  dropped.drop();
  let waited = 0;
  for (; FakeSocket.last === dropped && waited < 60000; waited++) advance(1);
  return waited;
}

test("a page on HTTPS gets a secure socket", () => {
  assert.equal(FakeSocket.last.url, "wss://pub.example/ws/me/");
});

test("the wait doubles after each failure up to five seconds, and a success resets it", () => {
  assert.deepEqual(Array.from({ length: 7 }, waitAfterDrop), [300, 600, 1200, 2400, 4800, 5000, 5000]);
  FakeSocket.last.receive(HELLO);
  assert.equal(waitAfterDrop(), 300);
});

test("the wait is random, so that pages do not all come back at once", () => {
  mock.method(Math, "random", () => 0);
  assert.equal(waitAfterDrop(), 225);
});

test("only the first message of each connection is marked as first", () => {
  FakeSocket.last.receive(HELLO);
  waitAfterDrop();
  FakeSocket.last.receive(HELLO);
  assert.deepEqual(
    heard.map(([, first]) => first),
    [true, false, true],
  );
});

test("a refusal on opening is a loss with a reason, and a later one is a message", () => {
  const refusal = { type: "error", detail: "Too full." };
  FakeSocket.last.receive(refusal);
  waitAfterDrop();
  FakeSocket.last.receive(refusal);
  assert.deepEqual(heard.slice(1), [["error", false]]);
  assert.deepEqual([losses.at(-1)?.reason, socket.connected], ["Too full.", false]);
});

test("attempts that never open are given up, and counted", () => {
  waitAfterDrop();
  advance(12000 + 600 + 12000);
  assert.deepEqual(
    losses.map(({ unopened }) => unopened),
    [0, 1, 2],
  );
});

test("a quiet socket is pinged, and kept if it answers", () => {
  advance(9999);
  assert.deepEqual(FakeSocket.last.sent, []);
  advance(1);
  assert.deepEqual(FakeSocket.last.sent, [PING]);
  FakeSocket.last.receive({ type: "pong" });
  advance(9999);
  assert.deepEqual(losses, []);
});

test("a socket that does not answer a ping is closed", () => {
  advance(15999);
  assert.ok(socket.connected);
  advance(1);
  assert.deepEqual([socket.connected, FakeSocket.last.closed], [false, true]);
});

test("while an answer is awaited, other messages do not keep the socket", () => {
  socket.awaitingAnswer = true;
  socket.request({ type: "act" });
  advance(5000);
  FakeSocket.last.receive({ type: "chat" });
  advance(1000);
  assert.equal(losses.length, 1);
});

test("a tab that comes into view pings at once, or reconnects at once", () => {
  setHidden(false);
  assert.deepEqual(FakeSocket.last.sent, [PING]);
  FakeSocket.last.drop();
  setHidden(false);
  assert.equal(FakeSocket.all.length, 2);
});

test("the socket follows the browser's word that it is offline or online", () => {
  dispatchEvent(new Event("offline"));
  assert.equal(losses.length, 1);
  dispatchEvent(new Event("online"));
  assert.equal(FakeSocket.all.length, 2);
});

test("a socket that was closed on purpose stays closed", () => {
  socket.open(undefined);
  dispatchEvent(new Event("offline"));
  dispatchEvent(new Event("online"));
  advance(20000);
  assert.deepEqual([FakeSocket.all.length, FakeSocket.last.closed, losses], [1, true, []]);
});
