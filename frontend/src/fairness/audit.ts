// The browser's own check of a finished match.

import type { Checkable } from "../core/chance";
import { t, tn } from "../core/language";
import type { Frame, Step, Tagged } from "../core/protocol";
import { commitmentTo, Draws } from "./draws";
import { type Finding, worstOf } from "./findings";
import { isBinding, type Memory } from "./memory";

const holds = (text: string): Finding => ({ outcome: "holds", text });
const open = (text: string): Finding => ({ outcome: "open", text });
const fails = (text: string): Finding => ({ outcome: "fails", text });

const chairsInOrder = ({ players }: Frame) =>
  players.map(({ chair }) => chair).sort((one, other) => one - other);

function seal(frame: Frame, seed: string, memory?: Memory): Finding[] {
  if (commitmentTo(seed) !== (memory ?? frame).commitment)
    return [fails(t("The seed does not fit the hash that the server showed for it."))];
  if (!memory)
    return [
      open(t("The seed fits its hash, but this browser has no note of that hash from before the end.")),
    ];
  return [
    holds(t("The seed fits the hash that this browser saw before the end.")),
    ...(memory.resealed
      ? [
          open(
            t(
              "The hash changed before the deal, which should only happen if the site is restored from a backup.",
            ),
          ),
        ]
      : []),
  ];
}

function ownEntropy(frame: Frame, memory?: Memory): Finding {
  const sent = memory?.sent;
  if (sent?.chair === undefined) return open(t("This browser added no random number to the deal."));
  if (frame.entropy?.[chairsInOrder(frame).indexOf(sent.chair)] === sent.entropy)
    return holds(
      t(
        "The random number that this browser sent after seeing the hash is mixed in, so the server alone could not choose the deal.",
      ),
    );
  return sent.due
    ? fails(t("The random number that this browser sent was left out of the deal."))
    : open(
        t(
          "The random number that this browser sent came too late: after the deal, or after one from another of your devices.",
        ),
      );
}

function seats(frame: Frame, draws: Draws, memory?: Memory): Finding[] {
  if (!frame.entropy) return [];
  const chairs = chairsInOrder(frame);
  const bots = frame.players.filter(({ kind }) => kind === "bot");
  if (
    frame.entropy.length !== chairs.length ||
    bots.some(({ chair }) => frame.entropy?.[chairs.indexOf(chair)])
  )
    return [fails(t("The deal has a random number in it that no player sent."))];
  const seatings = [frame.players.map(({ chair }) => chair), ...(memory?.chairs ? [memory.chairs] : [])];
  const areAll = (order: number[]) => seatings.every((seating) => seating.join() === order.join());
  const first = (memory ? memory.firstChair : frame.first_chair) ?? null;
  if (first !== null && frame.origin === "night" && !frame.ranked)
    return areAll(chairs.toSorted((one, other) => Number(one < first) - Number(other < first)))
      ? [holds(t("The seats were not drawn. They follow the places at the table, as announced."))]
      : [fails(t("The seats are not in the order that was announced before the deal."))];
  return areAll(draws.seat(chairs))
    ? [holds(t("The seats are as the draw gives them."))]
    : [fails(t("The seats are not as the draw gives them."))];
}

function pieces(
  frame: Frame,
  game: Checkable<unknown, Tagged>,
  steps: Step[],
  draws: Draws,
  memory?: Memory,
): Finding[] {
  const truth = game.retrace(steps, draws);
  const firstFalse = (claims: [seq: number, sightings: string[]][]) =>
    claims.find(
      ([seq, sightings]) => !sightings.every((sighting) => truth[seq - 1]?.includes(sighting)),
    )?.[0];

  const inReplay = firstFalse(steps.map((step) => [step.seq, game.sightings(step)]));
  if (inReplay)
    return [fails(t("Step {step} has a card or die that the seed does not give.", { step: inReplay }))];
  const noted = Object.entries(memory?.sightings ?? {});
  const inPlay = firstFalse(noted.map(([seq, sightings]) => [Number(seq), sightings]));
  if (inPlay) {
    const text = t("At step {step} you were shown a card or die that the seed does not give.", {
      step: inPlay,
    });
    return [frame.restored ? open(text) : fails(text)];
  }

  const all = draws.cards
    ? t("All {count} cards were dealt and drawn as the seed gives them.", { count: draws.cards })
    : tn(
        "{count} die fell as the seed gives it.",
        "All {count} dice fell as the seed gives them.",
        draws.dice,
      );
  const seen = tn(
    "That agrees with what you were shown, in {count} step of {steps}.",
    "That agrees with what you were shown, in {count} steps of {steps}.",
    noted.length,
    { steps: steps.length },
  );
  return noted.length ? [holds(all), holds(seen)] : [holds(all)];
}

const interrupted = () =>
  open(
    t(
      "What this browser noted earlier is not checked. The server says that you have since lost or retaken that seat, or that the table was restored from a backup.",
    ),
  );

/** Checks a finished match. `steps` are those of its replay with everything revealed. */
export function audit(
  frame: Frame,
  steps: Step[],
  game?: Checkable<unknown, Tagged>,
  memory?: Memory,
): Finding[] {
  const findings = check(frame, steps, game, memory);
  // Someone who has only signed out is a spectator too, and their notes still agree with the match.
  if (memory && !isBinding(memory, frame) && worstOf(findings) === "fails")
    return [interrupted(), ...check(frame, steps, game)];
  return memory?.interrupted ? [interrupted(), ...findings] : findings;
}

function check(frame: Frame, steps: Step[], game?: Checkable<unknown, Tagged>, memory?: Memory): Finding[] {
  try {
    const draws = new Draws(frame.seed ?? "", frame.entropy ?? []);
    return [
      ...seal(frame, frame.seed ?? "", memory),
      ownEntropy(frame, memory),
      ...(frame.origin === "position"
        ? [open(t("A match from a position is not checked."))]
        : [...seats(frame, draws, memory), ...(game ? pieces(frame, game, steps, draws, memory) : [])]),
      ...(frame.restored
        ? [
            open(
              t(
                "The match was restored from a backup: its seed may have been known, and steps may have been played twice.",
              ),
            ),
          ]
        : []),
    ];
  } catch {
    return [fails(t("The server’s account of the match makes no sense."))];
  }
}
