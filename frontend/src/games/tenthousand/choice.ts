// The viewer's choice of dice. The view lists every selection that scores, so their worth is looked up there.

import { positionsIn } from "../../core/game";
import { t } from "../../core/language";
import type { Action, Props, View } from "./types";

export type Button = "roll" | "bank" | "take_over";

const same = (some: number[], others: number[]) => some.join() === others.join();

export const isChoosing = ({ view, legal }: Props) => legal.length > 0 && view.roll.length > 0;

export const canScore = (view: View, face: number) => view.selections.some(({ dice }) => dice.includes(face));

/** Returns the tapped dice, and what would come of keeping them. */
export function choice({ view, draft = [] }: Props) {
  const dice = view.roll.filter((_, position) => draft.includes(position)).sort();
  const selection = view.selections.find((scoring) => same(scoring.dice, dice));
  return {
    dice,
    selection,
    banking: selection && view.banking[view.selections.indexOf(selection)],
    total: view.turn_points + (selection?.points ?? 0),
    left: view.roll.length - dice.length || view.rules.dice_count,
  };
}

export function toggle({ view, setDraft, refuse }: Props, position: number): void {
  const face = view.roll[position] ?? 0;
  if (!canScore(view, face)) refuse(t("That {face} does not score in this roll.", { face }));
  else
    setDraft((draft = []) =>
      draft.includes(position) ? draft.filter((other) => other !== position) : [...draft, position],
    );
}

/** Takes one more die of this face, or puts them all back once there are no more. */
export function takeFace({ view, setDraft, refuse }: Props, face: number): void {
  if (!canScore(view, face)) refuse(t("No {face} scores in this roll.", { face }));
  else
    setDraft((draft = []) => {
      const next = view.roll.findIndex((die, position) => die === face && !draft.includes(position));
      return next < 0 ? draft.filter((position) => view.roll[position] !== face) : [...draft, next];
    });
}

export const takeBest = ({ view, setDraft }: Props) =>
  setDraft(() => positionsIn(view.roll, view.selections[0]?.dice ?? []));

/** Returns the action that a button stands for now, or the reason why it has none. */
export function attempt(props: Props, then: Button): Action | string {
  const { view, legal } = props;
  if (!legal.length) return t("It is not your turn.");
  if (then === "take_over") return view.offer ? { type: then } : t("There is nothing to take over.");
  if (!view.roll.length) return then === "roll" ? { type: "roll" } : t("Roll the dice first.");
  const { dice, selection, total, banking } = choice(props);
  if (!dice.length) return t("First tap the dice that you want to keep.");
  if (!selection) return t("Every die you keep must score.");
  if (then === "bank" && banking === "must_roll") return t("Every die has scored, so you must roll again.");
  return (
    legal.find((action) => action.type === "keep" && action.then === then && same(action.dice, dice)) ??
    t("You need {least} to bank, and this makes {points}.", { least: view.minimum, points: total })
  );
}

export function commit(props: Props, then: Button): void {
  const outcome = attempt(props, then);
  if (typeof outcome === "string") props.refuse(outcome);
  else props.act(outcome);
}
