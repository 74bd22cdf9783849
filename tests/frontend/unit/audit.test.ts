// The browser's fairness check must pass every golden match, and catch each way of tampering with one.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import type { Checkable } from "../../../frontend/src/core/chance";
import type { LuckOf } from "../../../frontend/src/core/luck";
import type { Frame, Step, Tagged } from "../../../frontend/src/core/protocol";
import { audit } from "../../../frontend/src/fairness/audit";
import { commitmentTo } from "../../../frontend/src/fairness/draws";
import { worstOf } from "../../../frontend/src/fairness/findings";
import type { Memory } from "../../../frontend/src/fairness/memory";
import { chance as mia } from "../../../frontend/src/games/mia/chance";
import miaLuck from "../../../frontend/src/games/mia/luck";
import { chance as shithead } from "../../../frontend/src/games/shithead/chance";
import shitheadLuck from "../../../frontend/src/games/shithead/luck";
import { chance as tenthousand } from "../../../frontend/src/games/tenthousand/chance";
import tenthousandLuck from "../../../frontend/src/games/tenthousand/luck";

interface Golden {
  record: {
    game: keyof typeof GAMES;
    players: number;
    seed: string;
    commitment: string;
    entropy?: string[];
    chairs?: number[];
    seating?: "drawn" | "given";
  };
  revealed: Step[];
  played: Step[];
}

const GAMES = { mia, shithead, tenthousand };
const OTHER_SEED = "ab".repeat(32);

const printed = execFileSync(".venv/bin/python", ["-m", "tests.frontend.golden_replays"], {
  encoding: "utf8",
  maxBuffer: 2 ** 28,
});
const golden: Record<string, Golden> = JSON.parse(printed);

/** Returns a copy of a golden match, with what the browser of the player in seat 0 noted during it. */
function finished(name: string) {
  const { record, revealed: steps, played } = structuredClone(golden[name] as Golden);
  const { seed, commitment, entropy } = record;
  const game = GAMES[record.game] as unknown as Checkable<unknown, Tagged>;
  const chairs = record.chairs ?? [...Array(record.players).keys()];
  const players = chairs.map((chair) => ({ chair, kind: "player" }));
  const firstChair = record.seating === "given" ? chairs[0] : null;
  const table = { origin: "night", first_chair: firstChair, sitting: "first" };
  const frame = { seed, commitment, entropy: entropy ?? null, players, ...table } as Frame;
  const memory: Memory = {
    at: 0,
    commitment,
    sitting: "first",
    firstChair,
    chairs: [...chairs],
    sent: entropy && { entropy: entropy[0] as string, chair: 0, due: true },
    sightings: Object.fromEntries(played.map((step) => [step.seq, game.sightings(step)])),
  };
  return { frame, steps, game, memory };
}

type Match = ReturnType<typeof finished>;

/** Returns the findings that have this outcome, as one text. */
const said = (outcome: string, { frame, steps, game, memory }: Match) =>
  audit(frame, steps, game, memory)
    .filter((finding) => finding.outcome === outcome)
    .map(({ text }) => text)
    .join("\n");

for (const name of Object.keys(golden)) {
  test(`${name} passes`, () => {
    const { frame, steps, game, memory } = finished(name);
    // A match in format 1 has no entropy, so the browser cannot vouch for its deal.
    assert.equal(worstOf(audit(frame, steps, game, memory)), frame.entropy ? "holds" : "open");
  });

  test(`${name} fails under another seed, even one that fits its commitment`, () => {
    const match = finished(name);
    match.frame.seed = OTHER_SEED;
    match.memory.commitment = commitmentTo(OTHER_SEED);
    assert.match(said("fails", match), /has a card or die that the seed does not give/);
  });
}

for (const name of ["mia-classic", "tenthousand-classic"]) {
  test(`one loaded die in ${name} is caught at its step`, () => {
    const match = finished(name);
    const step = match.steps.findLast(({ events }) => events.some(({ type }) => type === "rolled")) as Step;
    const { dice } = step.events.find(({ type }) => type === "rolled") as Tagged & { dice: [number] };
    dice[0] = (dice[0] % 6) + 1;
    assert.match(said("fails", match), new RegExp(`^Step ${step.seq} has`));
  });
}

test("a card that was played without being held is caught at its step", () => {
  const match = finished("shithead-classic");
  const step = match.steps.find(({ events }) => events.some(({ type }) => type === "played")) as Step;
  (step.events.find(({ type }) => type === "played") as Tagged & { cards: string[] }).cards.push("XB");
  assert.match(said("fails", match), new RegExp(`^Step ${step.seq} has`));
});

const TAMPERINGS: Record<string, [tamper: (match: Match) => unknown, finding: RegExp]> = {
  "a new seed with a new commitment": [
    ({ frame }) => Object.assign(frame, { seed: OTHER_SEED, commitment: commitmentTo(OTHER_SEED) }),
    /seed does not fit the hash/,
  ],
  "leaving out this browser's entropy": [({ frame }) => frame.entropy?.fill("", 0, 1), /was left out/],
  "entropy at a bot's chair": [
    ({ frame }) => Object.assign(frame.players.find(({ chair }) => chair === 2) ?? {}, { kind: "bot" }),
    /no player sent/,
  ],
  "entropy for a chair that does not exist": [({ frame }) => frame.entropy?.push("1"), /no player sent/],
  "seats in another order": [({ frame }) => frame.players.reverse(), /seats are not as the draw/],
  "showing other seats than were recorded": [
    ({ memory }) => memory.chairs?.reverse(),
    /seats are not as the draw/,
  ],
  "showing other dice than were recorded": [
    ({ memory }) => memory.sightings[2]?.push("cup:77"),
    /At step 2 you were shown/,
  ],
  "a seed that is no number": [({ frame }) => Object.assign(frame, { seed: "x" }), /makes no sense/],
};

for (const [name, [tamper, finding]] of Object.entries(TAMPERINGS)) {
  test(`${name} is caught`, () => {
    const match = finished("mia-forfeit-2");
    tamper(match);
    assert.match(said("fails", match), finding);
  });
}

test("given seats must be as announced, and only a friends' table may give them", () => {
  const tamperings: ((match: Match) => unknown)[] = [
    ({ memory }) => Object.assign(memory, { firstChair: 2 }),
    ({ memory }) => Object.assign(memory, { firstChair: null }),
    ({ frame }) => frame.players.reverse(),
    ({ frame }) => Object.assign(frame, { origin: "queue" }),
    ({ frame }) => Object.assign(frame, { ranked: true }),
  ];
  for (const tamper of tamperings) {
    const match = finished("mia-given-seats");
    tamper(match);
    assert.match(said("fails", match), /^The seats are not/);
  }
});

const EXCUSES: Record<string, [change: (match: Match) => unknown, finding: RegExp]> = {
  "entropy that it never acknowledged": [
    ({ memory }) => Object.assign(memory, { sent: { entropy: "1a7e", chair: 0 } }),
    /came too late/,
  ],
  "notes about a seat that was taken afresh": [
    ({ memory }) => Object.assign(memory, { sitting: "earlier", commitment: commitmentTo(OTHER_SEED) }),
    /is not checked/,
  ],
  "dice that were shown before a restore": [
    ({ frame, memory }) => [Object.assign(frame, { restored: true }), memory.sightings[2]?.push("cup:77")],
    /At step 2 you were shown/,
  ],
};

for (const [name, [change, finding]] of Object.entries(EXCUSES)) {
  test(`the server is not accused over ${name}`, () => {
    const match = finished("mia-forfeit-2");
    change(match);
    assert.equal(said("fails", match), "");
    assert.match(said("open", match), finding);
  });
}

const LUCKS = {
  "mia-classic": miaLuck,
  "shithead-classic": shitheadLuck,
  "tenthousand-classic": tenthousandLuck,
};

for (const [name, luck] of Object.entries(LUCKS as unknown as Record<string, LuckOf>)) {
  test(`the luck of a seat in ${name} counts each card or die once`, () => {
    const { tallies } = luck(finished(name).steps, 0);
    const parts = tallies.some(({ face }) => face) ? tallies.filter(({ face }) => face) : tallies;
    const total = (key: "count" | "chance") => parts.reduce((sum, tally) => sum + tally[key], 0);
    assert.ok(total("count") > 0);
    assert.equal(total("count"), parts[0]?.tries);
    assert.equal(total("chance").toFixed(6), "1.000000");
  });
}
