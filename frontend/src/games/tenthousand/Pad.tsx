// The score pad of 10,000: a keypad for a turn's points, or its dice as they fell.

import "./pad.css";
import { useState } from "preact/hooks";
import { fromSeat } from "../../core/editor";
import { t } from "../../core/language";
import type { Entering, PadModule, PadProps } from "../../core/pad";
import { usePreference } from "../../core/preferences";
import type { TenthousandPosition as Position } from "../../core/wire";
import { number } from "../../core/words";
import { Keypad } from "./PadKeys";
import { PadThrow, Row } from "./PadThrow";
import type { View } from "./types";

function note({ view, toAct, names }: PadProps<View>): string[] {
  if (toAct === null) return [];
  const [player, lead] = [names[toAct] ?? "", view.scores[view.leader ?? -1]];
  const toBeat = lead !== undefined && number(lead - (view.scores[toAct] ?? 0) + 50);
  return [
    view.closer !== null &&
      (toBeat ? t("Last round! {player} needs {points}.", { player, points: toBeat }) : t("Last round!")),
    view.closer === null &&
      view.minimum > 0 &&
      t("{player} needs {points} to bank.", { player, points: number(view.minimum) }),
    view.penalty > 0 && t("A bust now costs {points}.", { points: number(view.penalty) }),
    view.turn_points > 0 && t("{points} so far this turn.", { points: number(view.turn_points) }),
  ].filter((each) => each !== false);
}

function Status(props: PadProps<View>) {
  const { view, settled } = props;
  const said = settled ? note(props) : [];
  return (
    <p class="tt-pad-status">
      {settled && view.roll.length > 0 && <Row faces={view.roll} />}{" "}
      {said.join(" ") || t("First to {target}", { target: number(view.rules.target) })}
    </p>
  );
}

function Controls(props: Entering<View>) {
  const { view, settled, toAct, enter } = props;
  const [byDice, setByDice] = usePreference("pad-dice", false);
  const [takingOver, setTakingOver] = useState(false);
  if (toAct === null) return null;
  const player = props.names[toAct] ?? "";
  // Until the server has answered, the pad knows only that the last player has just banked.
  const offered = settled ? view.offer?.points : view.rules.take_over && props.banked;
  const taken = (takingOver && offered) || 0;
  const shared = { ...props, seat: toAct, player, taken, onSwitch: () => setByDice(!byDice) };
  return (
    <>
      {(view.rules.take_over || view.rules.four_twos) && (
        <div class="tt-pad-rules">
          {view.rules.take_over && (
            <button
              type="button"
              class={`button ${taken ? "primary" : ""}`}
              disabled={!offered}
              aria-pressed={!!taken}
              onClick={() => setTakingOver(!takingOver)}
            >
              {offered ? t("Take over {points}", { points: number(offered) }) : t("Take over")}
            </button>
          )}
          {view.rules.four_twos && (
            <button
              type="button"
              class="button"
              onClick={() =>
                enter({
                  entry: { seat: toAct, rule: "four_twos" },
                  text: t("{player} got wiped out by the 2s.", { player }),
                  change: -(props.scores[toAct] ?? 0),
                  endsTurn: true,
                })
              }
            >
              {t("Four 2s")}
            </button>
          )}
        </div>
      )}
      {byDice ? <PadThrow {...shared} /> : <Keypad {...shared} />}
    </>
  );
}

function position({ view, settled, scores }: PadProps<View>, seat: number): Position {
  const seats = fromSeat([...scores.keys()], seat).filter((each) => !view.left.includes(each));
  const { roll, turn_points, offer, busts } = view;
  return {
    scores: seats.map((each) => scores[each] ?? 0),
    ...(view.rules.equal_turns && { starter: Math.max(0, seats.indexOf(view.starter)) }),
    ...(settled && {
      roll,
      turn_points,
      busts: seats.flatMap((each) => busts[each] ?? []),
      // After typed points, the pad does not know how many dice were left.
      offer: offer ? { points: offer.points, dice: Math.max(1, offer.dice) } : undefined,
    }),
  };
}

export default {
  position,
  Score: ({ scores, seat }) => <span class="figure">{number(scores[seat] ?? 0)}</span>,
  Status,
  Controls,
} satisfies PadModule<View>;
