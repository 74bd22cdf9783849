import type { GameModule, Needs } from "../../core/game";
import { t } from "../../core/language";
import { number } from "../../core/words";
import type { Sound } from "../../ui/sound";
import { Centre } from "./Centre";
import { chance } from "./chance";
import { choice } from "./choice";
import { Mine } from "./Mine";
import { Seat } from "./Score";
import { lead } from "./standing";
import { tips } from "./tips";
import type { Action, Draft, Props, Seen, View } from "./types";
import "./centre.css";
import "./players.css";

const LINGER: Record<string, number> = {
  rolled_off: 1200,
  rolled: 800,
  banked: 900,
  busted: 2000,
  last_round_began: 1600,
  won_outright: 2600,
};

const SOUNDS: Record<string, Sound> = {
  rolled: "dice",
  banked: "good",
  busted: "bad",
  last_round_began: "knock",
};

function hint(props: Props): string {
  const { view } = props;
  const { penalty } = view;
  const { selection, total, banking } = choice(props);
  const behind = lead(view) - (view.scores[view.turn ?? 0] ?? 0);
  const need =
    view.closer !== null && view.leader !== view.turn && total <= behind
      ? t("You need more than {points} this turn.", { points: behind })
      : total < view.minimum && t("You need {least} to bank.", { least: view.minimum });
  if (view.offer)
    return need
      ? `${t("Roll, or take over.")} ${need}`
      : t("Start afresh, or take over what was just banked.");
  if (!view.roll.length) return need ? `${t("Roll.")} ${need}` : t("Roll the dice.");
  if (!selection) return t("Tap the dice you want to keep.");
  if (banking === "must_roll") return t("Every die has scored, so you must roll again.");
  if (!need && penalty) return t("A third bust would also cost you {points}.", { points: penalty });
  return need || t("Bank it, or risk it on another roll.");
}

const needs = ({ replay }: Props): Needs => ({
  seat: { stacked: [64, 34] },
  centre: { tall: [168, 172], wide: [310, 112], slate: [400, 172] },
  mine: replay ? { narrow: [280, 56] } : { narrow: [300, 122], wide: [640, 76] },
});

export default {
  Centre,
  Mine,
  Seat,
  needs,
  hint,
  tips,
  inWords: {
    centre: ({ view }) =>
      [
        view.roll.length && t("Dice: {faces}", { faces: view.roll.join(", ") }),
        `${t("This turn")}: ${number(view.turn_points)}`,
      ]
        .filter(Boolean)
        .join(". "),
    mine: ({ view, seat }) => `${t("Score")}: ${number(view.scores[seat] ?? 0)}`,
  },
  keys: [
    ["1–6", t("Keep a die that shows this number")],
    ["A", t("Keep the best dice")],
    ["R", t("Roll the dice")],
    ["B", t("Bank the points")],
    ["T", t("Take over, if the rules allow it")],
  ],
  score: (view, seat) => (view.left.includes(seat) ? "" : number(view.scores[seat] ?? 0)),
  linger: ({ events }) => Math.max(0, ...events.map(({ type }) => LINGER[type] ?? 0)),
  sound: ({ type }) => SOUNDS[type],
  chart: { label: t("Score"), values: (view) => view.scores },
  chance,
  nothingHidden: true,
} satisfies GameModule<View, Seen, Action, Draft>;
