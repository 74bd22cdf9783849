import "./centre.css";
import "./ladder.css";
import "./seats.css";
import type { GameModule, Needs } from "../../core/game";
import { t } from "../../core/language";
import { livesInWords } from "../../ui/Matchsticks";
import type { Sound } from "../../ui/sound";
import { Centre } from "./Centre";
import { SUSPENSE } from "./Coaster";
import { chance } from "./chance";
import { Mine } from "./Mine";
import { Seat } from "./Seat";
import { tips } from "./tips";
import type { Action, Draft, Props, Seen, View } from "./types";
import { claimable, happened, MIA, rollOf, spoken } from "./values";

const SOUNDS: Record<string, Sound> = {
  rolled: "dice",
  announced: "tick",
  passed: "card",
  called: "knock",
  uncovered: "knock",
  conceded: "bad",
  knocked_out: "burn",
};

const TIME_TO_READ = 2400;

function hint(props: Props): string {
  const { view, legal, seat } = props;
  const [lowest] = claimable(props);
  const can = (type: Action["type"]) => legal.some((action) => action.type === type);
  if (view.must_announce && lowest) {
    if (can("roll") && view.claim && view.dice)
      return t("Claim at least {lowest}, or roll again without looking.", { lowest: spoken(lowest) });
    if (lowest === MIA) return t("Only Mia will do, whatever you rolled.");
    if (!view.claim) return t("Claim anything, true or not.");
    return view.dice
      ? t("Claim {lowest} or more, true or not.", { lowest })
      : t("No looking: claim {lowest} or more.", { lowest });
  }
  if (!view.claim) return t("Roll to open the round.");
  const claim = spoken(view.claim.value);
  if (!can("roll"))
    return can("concede") ? t("Nothing beats Mia: call it, or give in.") : t("Nothing beats Mia: call it.");
  if (view.claim.owner === seat)
    return t("Your {claim} is back. Call it, or go higher with or without a roll.", { claim });
  if (lowest) return t("Is it really {claim}? Call it a lie, roll your own, or raise it unseen.", { claim });
  return can("pass")
    ? t("Is it really {claim}? Call it a lie, pass it on, or roll your own.", { claim })
    : t("Is it really {claim}? Call it a lie, or roll your own.", { claim });
}

/** A spectator's ladder lies in the centre. A replay's is smaller, since nobody taps it. */
function needs({ seat, replay }: Props): Needs {
  const ladder = seat === null ? 58 : 0;
  return {
    seat: { stacked: [64, 31] },
    centre: { squat: [200, 94 + ladder], tall: [172, 168 + ladder], wide: [296, 102 + ladder] },
    mine: replay ? { narrow: [260, 84] } : { narrow: [324, 200], wide: [660, 138] },
  };
}

export default {
  Centre,
  Mine,
  Seat,
  needs,
  hint,
  tips,
  inWords: {
    centre: ({ view: { claim }, name }) =>
      claim
        ? t("{player} claims {claim}.", { player: name(claim.answerer), claim: spoken(claim.value) })
        : t("Nothing has been claimed in this round."),
    mine: ({ view, seat }) =>
      [
        view.dice && t("You rolled {roll}.", { roll: spoken(rollOf(view.dice)) }),
        livesInWords(view.lives[seat] ?? 0),
      ]
        .filter(Boolean)
        .join(" "),
  },
  out: (view, seat) => (view.lives[seat] ? null : t("Out")),
  score: (view, seat) => (view.lives[seat] ? livesInWords(view.lives[seat]) : t("out")),
  linger: (step) =>
    happened(step, "lives_lost") ? SUSPENSE + TIME_TO_READ : happened(step, "rolled") ? 0 : 900,
  sound: (event) => SOUNDS[event.type],
  chart: { label: t("Lives"), values: (view) => view.lives },
  chance,
} satisfies GameModule<View, Seen, Action, Draft>;
