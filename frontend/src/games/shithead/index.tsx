import type { GameModule, Needs } from "../../core/game";
import { t } from "../../core/language";
import { cardCount, ordinal } from "../../core/words";
import type { Sound } from "../../ui/sound";
import { Centre } from "./Centre";
import { allowsJumps, cardsLeft, heldBy, rankOf } from "./cards";
import { chance } from "./chance";
import { Mine } from "./Mine";
import { Seat } from "./Seat";
import { SUSPENSE } from "./suspense";
import { tips } from "./tips";
import type { Action, Draft, Props, Seen, View } from "./types";
import { hint, inWords } from "./words";

const SOUNDS: Partial<Record<string, Sound>> = {
  dealt: "deal",
  played: "card",
  flipped: "knock",
  picked_up: "pickup",
  attack_accepted: "pickup",
  burnt: "burn",
  threatened: "bad",
  went_out: "good",
};

/** The milliseconds for which each kind of event stays on screen. */
const LINGER: Partial<Record<string, number>> = {
  dealt: 1000,
  swaps_shown: 900,
  flipped: SUSPENSE + 1100,
  burnt: 1000,
  picked_up: 800,
  attack_accepted: 800,
  dump_accepted: 1000,
  threatened: 900,
  went_out: 1100,
};

/** With everything revealed, a seat also shows the faces of its blind cards and of its hand. */
const needs = ({ view, replay }: Props): Needs => ({
  seat: view.secrets
    ? { tight: [66, 60], tall: [72, 102], wide: [132, 80] }
    : { tight: [66, 46], wide: [132, 62] },
  centre: { tall: [140, 176], wide: [200, 120], long: [476, 92] },
  mine: { narrow: replay ? [264, 124] : [310, 158], wide: [660, 124] },
});

const choiceOf = (action: Action) => (action.type === "play" ? action.cards.map(rankOf).join() : action.type);

export default {
  Centre,
  Mine,
  Seat,
  needs,
  hint,
  tips,
  inWords,
  keys: [
    ["← →", t("Move along your cards")],
    [t("Enter"), t("Lift a card, or play the lifted one")],
    [t("Esc"), t("Put it back")],
  ],
  playedFromHand: true,
  premove: {
    isOffered: (view) => !allowsJumps(view),
    hint({ view, seat }) {
      const me = view.players[seat ?? -1];
      return me && view.phase === "play" && heldBy(me).length ? t("Tap a card to choose it now.") : undefined;
    },
    // `legal` lists one action for each choice, and the suits in it may be other than the chosen ones.
    isAmong: (legal, chosen) => legal.some((action) => choiceOf(action) === choiceOf(chosen)),
  },
  out(view, seat) {
    const place = view.players[seat]?.place;
    return place ? t("Out {place}", { place: ordinal(place) }) : null;
  },
  score(view, seat) {
    const player = view.players[seat];
    if (player?.left) return "";
    return !player || player.place ? t("Out") : cardCount(cardsLeft(player));
  },
  linger: ({ events }) => Math.max(0, ...events.map(({ type }) => LINGER[type] ?? 0)),
  sound: (event) => (event.type === "played" && event.out_of_turn ? "knock" : SOUNDS[event.type]),
  chart: {
    label: t("Cards left"),
    values: (view) => view.players.map((player) => (player.left ? Number.NaN : cardsLeft(player))),
  },
  chance,
} satisfies GameModule<View, Seen, Action, Draft>;
