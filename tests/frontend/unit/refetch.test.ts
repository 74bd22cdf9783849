import assert from "node:assert/strict";
import { afterEach, mock, test } from "node:test";
import { setImmediate } from "node:timers/promises";
import { connectTo, reconnect, socket } from "../../../frontend/src/core/connection";
import { type Freshness, keepFresh } from "../../../frontend/src/core/refetch";
import { FakeSocket } from "./support/sockets";
import { advance, setHidden, useFakeTime } from "./support/time";

const PONG = { type: "pong" };

/** Lets promises run, and the timer after which the page's socket is opened. */
async function settle(): Promise<void> {
  await setImmediate();
  mock.timers.tick(0);
  await setImmediate();
}

let stops: (() => void)[] = [];

afterEach(async () => {
  for (const stop of stops) stop();
  setHidden(false);
  await settle();
  [stops, FakeSocket.all] = [[], []];
});
useFakeTime();

/** Keeps "tables" fresh over a working socket. The result counts the fetches, and says how they end. */
async function watching(freshness: Freshness = {}) {
  const route = { fetches: 0, answer: (): Promise<unknown> => Promise.resolve() };
  const load = () => {
    route.fetches++;
    return route.answer();
  };
  stops.push(keepFresh(load, { subject: "tables", fallback: 4000, preloaded: true, ...freshness }));
  await settle();
  FakeSocket.last.receive(PONG);
  await settle();
  route.fetches = 0; // every test but the first begins with a reconnection
  return route;
}

async function change(subject = "tables"): Promise<void> {
  FakeSocket.last.receive({ type: "changed", subject });
  await settle();
}

/** Lets time pass, with the server answering pings if the socket is connected. */
async function pass(seconds: number): Promise<void> {
  for (let second = 0; second < seconds; second++) {
    advance(1000);
    if (socket.connected) FakeSocket.last.receive(PONG);
    await settle();
  }
}

const lastWatched = () => FakeSocket.last.sent.findLast(({ type }) => type === "watch");

test("while the socket works, only a change of the subject causes a fetch", async () => {
  const route = await watching();
  await pass(60);
  await change("nights");
  assert.equal(route.fetches, 0);
  await change();
  assert.equal(route.fetches, 1);
});

test("a change that brings its answer causes no fetch", async () => {
  const accepted: unknown[] = [];
  const route = await watching({ accept: (answer) => accepted.push(answer) });
  FakeSocket.last.receive({ type: "changed", subject: "tables", answer: { open: [] } });
  await settle();
  assert.deepEqual([route.fetches, accepted], [0, [{ open: [] }]]);
});

test("only the first attempt to connect says how old the page's calls are", async () => {
  await watching();
  FakeSocket.last.drop();
  await pass(1);
  assert.deepEqual(
    FakeSocket.all.map(({ url }) => url.includes("calls_at")),
    [true, false],
  );
});

test("changes that come during a fetch cause one more", async () => {
  const route = await watching();
  let answer = () => {};
  route.answer = () => new Promise<void>((resolve) => (answer = resolve));
  for (let count = 0; count < 5; count++) await change();
  assert.equal(route.fetches, 1);
  for (let count = 0; count < 2; count++) {
    answer();
    await settle();
  }
  assert.equal(route.fetches, 2);
});

test("a request that hangs holds up the next for only five seconds", async () => {
  const route = await watching();
  route.answer = () => new Promise(() => {});
  await change();
  await change();
  await pass(5);
  assert.equal(route.fetches, 2);
});

test("without a socket it polls, and a reconnection fetches once and ends that", async () => {
  const route = await watching();
  for (let second = 0; second < 12; second++) {
    FakeSocket.last.drop();
    await pass(1);
  }
  assert.equal(route.fetches, 3);
  setHidden(false); // which reconnects at once, and fetches
  await settle();
  FakeSocket.last.receive(PONG);
  await pass(60);
  assert.equal(route.fetches, 5);
  assert.deepEqual(lastWatched(), { type: "watch", subjects: ["tables"] });
});

test("a failure is retried, less and less often, until a fetch succeeds", async () => {
  const route = await watching();
  route.answer = () => Promise.reject({ status: 503 });
  await change();
  await pass(1 + 2 + 4);
  assert.equal(route.fetches, 4);
  route.answer = () => Promise.resolve();
  await pass(60);
  assert.equal(route.fetches, 5);
});

test("a refusal is not retried", async () => {
  const route = await watching();
  route.answer = () => Promise.reject({ status: 404 });
  await change();
  await pass(20);
  assert.equal(route.fetches, 1);
});

test("a hidden tab stops watching, and catches up when it is shown", async () => {
  const [tables, calls] = [await watching(), await watching({ subject: "calls", whileHidden: true })];
  setHidden(true);
  await change("calls");
  assert.deepEqual(lastWatched(), { type: "watch", subjects: ["calls"] });
  assert.deepEqual([tables.fetches, calls.fetches], [0, 1]);
  setHidden(false);
  assert.equal(tables.fetches, 1);
  await settle();
});

test("a page that watches nothing any more closes its socket", async () => {
  await watching();
  stops.pop()?.();
  await settle();
  assert.ok(FakeSocket.last.closed);
});

// This comes last, since a page keeps its own address for good.
test("a page with an address of its own opens only that, and opens it again for a new viewer", async () => {
  stops.push(keepFresh(async () => {}, { subject: "calls" }));
  connectTo("/ws/nights/1/?as=spectator");
  await settle();
  reconnect();
  await settle();
  const url = "wss://pub.example/ws/nights/1/?as=spectator&with=updates&with=compact&calls_at=1893528000000";
  assert.deepEqual(
    FakeSocket.all.map(({ url, closed }) => [url, closed]),
    [
      [url, true],
      [url, false],
    ],
  );
});
