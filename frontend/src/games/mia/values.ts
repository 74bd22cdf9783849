// How rolls are read and spoken, and what the viewer is shown of them.

import { tc } from "../../core/language";
import { percent } from "../../core/words";
import type { Dice, Props, Showdown, View } from "./types";

export const MIA = 21;

export const spoken = (value: number) => (value === MIA ? tc("the best roll", "Mia") : String(value));
export const shortly = (value: number) =>
  value === MIA ? tc("the best roll, in 3 letters", "Mia") : String(value);
export const facesOf = (value: number): Dice => [Math.floor(value / 10), value % 10];
export const rollOf = (dice: Dice) => 10 * Math.max(...dice) + Math.min(...dice);

/** Returns the chance that a roll is at least this value, as a percentage. */
export function chanceOfReaching({ ladder }: View, value: number): string {
  const ways = ladder.slice(ladder.indexOf(value)).reduce((sum, rung) => sum + (rung % 11 ? 2 : 1), 0);
  return percent(ways / 36);
}

export const claimable = ({ legal }: Pick<Props, "legal">) =>
  legal.flatMap((action) => (action.type === "announce" ? action.value : []));

/** Returns the viewer's dice, or null while the cup covers them. That hides them from a neighbour too. */
export function diceOnShow({ view, replay, exercise, shared, draft, seq }: Props): Dice | null {
  const up = replay || exercise || (shared ? draft?.held : view.must_announce !== (draft?.tipped === seq));
  return up ? view.dice : null;
}

export const tipCup = ({ setDraft, seq }: Props) =>
  setDraft((draft) => ({ ...draft, tipped: draft?.tipped === seq ? undefined : seq }));

/** Returns the last showdown, which stays in the middle until the next round's first roll. */
export const showdownOnShow = (view: View) => (view.trail.length ? null : view.last);

export const happened = ({ events }: Pick<Props, "events">, type: string) =>
  events.some((event) => event.type === type);

export const cupCameUp = (step: Pick<Props, "events">) =>
  happened(step, "called") || happened(step, "uncovered");

/** Returns whether the dice under the cup are a second roll, which nobody has seen. */
export const rolledTwice = ({ trail }: View) => trail.findLast(({ value }) => !value)?.kind === "reroll";

/** Returns whether a player uncovered a real Mia, which costs everyone else a life. */
export const costsEveryone = ({ uncovered, loser, answerer }: Showdown) => uncovered && loser !== answerer;
