import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { setImmediate as settle } from "node:timers/promises";
import type { Typed } from "../../../frontend/src/core/pad";
import type { Scorecard, ScorecardEntry, ScorecardLine } from "../../../frontend/src/core/wire";
import { readNumber } from "../../../frontend/src/core/words";
import { Outbox } from "../../../frontend/src/pad/outbox";
import { linesOf, standing, withQueue } from "../../../frontend/src/pad/sums";
import { storeQueue } from "../../../frontend/src/pad/unsent";
import { advance, useFakeTime } from "./support/time";

useFakeTime();
beforeEach(() => storeQueue("card", { url: "", seq: 0, entries: [] }));

const refusal = (status: number) => Object.assign(new Error(`Status ${status}`), { status });
const turn = (seat: number, points: number): Typed => ({
  entry: { seat, points },
  text: "",
  change: points,
  endsTurn: true,
});
const UNDO: Typed = { entry: { undo: true }, text: "" };

/** A server that refuses 25 points, and a phone's link to it. */
function table() {
  const line = (seq: number, entry: ScorecardEntry, key = ""): ScorecardLine => ({
    seq,
    entry,
    key,
    by: null,
    log: [],
    undoes: null,
    scores: [0, 0, 0],
    to_act: 0,
  });
  const log = [line(0, {})];
  const copy = () =>
    ({ id: "card", seq: log.length - 1, names: ["A", "B", "C"], log: [...log] }) as Scorecard;
  const state = {
    card: copy(),
    link: "up" as "up" | "down" | "loses answers" | "hangs" | "signed out",
    dropped: [] as string[],
    enter: (entry: ScorecardEntry) => log.push(line(log.length, entry)),
    points: () => standing(linesOf(copy())).flatMap(({ entry }) => entry.points ?? []),
    open: () =>
      new Outbox("/pad", {
        card: () => state.card,
        async send({ seq, key, ...entry }) {
          if (state.link === "hangs") await new Promise(() => {});
          if (state.link === "down") throw refusal(0);
          if (state.link === "signed out") throw refusal(401);
          if (!log.some((each) => each.key === key)) {
            if (seq !== log.length - 1) throw refusal(409);
            if (entry.points === 25) throw refusal(422);
            log.push(line(log.length, entry, key));
          }
          if (state.link === "loses answers") throw refusal(502);
          state.card = copy();
        },
        async reload() {
          state.card = copy();
        },
        dropped: (reason) => state.dropped.push(reason),
        change() {},
      }),
  };
  return state;
}

async function offline(...entries: Typed[]) {
  const server = Object.assign(table(), { link: "down" as ReturnType<typeof table>["link"] });
  const outbox = server.open();
  for (const typed of entries) outbox.add(typed);
  await settle();
  async function back() {
    server.link = "up";
    await outbox.flush();
  }
  return { server, outbox, back };
}

test("it adds up what is waiting, with its undos, and passes over someone who has left", async () => {
  const leaves = { entry: { leaves: 2 }, text: "" };
  const { server, outbox } = await offline(
    turn(0, 350),
    turn(1, 50),
    UNDO,
    leaves,
    turn(1, 500),
    turn(0, 100),
  );
  const { scores, to_act } = withQueue(linesOf(server.card), outbox.queue).at(-1) ?? {};
  assert.deepEqual([scores, to_act, outbox.trouble], [[450, 500, 0], 1, { kind: "offline" }]);
});

test("another page sends the entries in order", async () => {
  const { server, outbox } = await offline(turn(0, 350), turn(1, 50), UNDO, turn(1, 500));
  outbox.close();
  server.link = "up";
  await server.open().flush();
  assert.deepEqual([server.points(), server.card.seq, outbox.queue.entries], [[350, 500], 4, []]);
});

for (const fault of ["loses answers", "hangs"] as const)
  test(`it tries again by itself, and enters nothing twice, if the link ${fault}`, async () => {
    const server = Object.assign(table(), { link: fault as ReturnType<typeof table>["link"] });
    const outbox = server.open();
    for (const points of [350, 350]) outbox.add(turn(0, points));
    await settle();
    server.link = "up";
    for (let second = 0; second < 10; second++) await settle(advance(1000));
    assert.deepEqual([server.points(), outbox.trouble], [[350, 350], undefined]);
  });

const CHOICES: [string, (outbox: Outbox) => void, number[]][] = [
  ["theirs", (outbox) => outbox.drop(), [400, 450]],
  ["mine", (outbox) => outbox.overrule(), [350]],
  ["both", (outbox) => outbox.drop(0), [400, 450, 350]],
];
for (const [name, choose, points] of CHOICES)
  test(`when two phones disagree it waits, and can keep ${name}`, async () => {
    const { server, outbox, back } = await offline(turn(0, 350));
    for (const points of [400, 450]) server.enter({ points });
    await back();
    assert.deepEqual([outbox.trouble, server.points()], [{ kind: "conflict" }, [400, 450]]);
    await settle(choose(outbox));
    assert.deepEqual([outbox.trouble, server.points()], [undefined, points]);
  });

test("overruling another phone's undo enters what it undid again", async () => {
  const { server, outbox, back } = await offline(turn(0, 100));
  await back();
  server.link = "down";
  await settle(outbox.add(turn(1, 200)));
  for (const entry of [{ undo: true }, { points: 150 }]) server.enter(entry);
  await back();
  await settle(outbox.overrule());
  assert.deepEqual(server.points(), [100, 200]);
});

test("a refused entry holds up those behind it, until another takes its place", async () => {
  const { server, outbox, back } = await offline(turn(0, 100), turn(1, 25), turn(2, 300));
  await back();
  assert.deepEqual([outbox.trouble?.kind, server.points(), server.dropped], ["refusal", [100], []]);
  await settle(outbox.add(turn(1, 250)));
  assert.deepEqual(server.points(), [100, 250, 300]);
});

test("a refused entry holds nothing up if it was undone, and is reported if it is the last", async () => {
  const { server, outbox, back } = await offline(turn(0, 25), UNDO, turn(0, 250), turn(1, 25));
  await back();
  assert.deepEqual([outbox.trouble, server.points(), server.dropped], [undefined, [250], ["Status 422"]]);
});

test("the entries of someone who is signed out are kept until they try again", async () => {
  const { server, outbox } = await offline(turn(0, 350));
  server.link = "signed out";
  await outbox.flush();
  assert.equal(outbox.trouble?.kind, "denied");
  server.link = "up";
  await settle(outbox.tryAgain());
  assert.deepEqual(server.points(), [350]);
});

test("a number is read as people type it", () => {
  assert.deepEqual(["1500", "1,500", "1.500", "1 500", "1\u202f500"].map(readNumber), Array(5).fill(1500));
  assert.deepEqual(["", "1.5", "15,00", "-50", "1e3"].map(readNumber), Array(5).fill(undefined));
});
