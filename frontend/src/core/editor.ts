// What a game's Editor.tsx gives to the coach's page, and what it gets from it: see docs/frontend.md.

import type { ComponentChildren } from "preact";
import type { GameInfo, Rules } from "./protocol";

export interface EditorProps<Position = object, GameRules = Rules> {
  game: GameInfo;
  /** Every option's value. */
  rules: GameRules;
  position: Position;
  /** Replaces these fields of the position. */
  change(fields: Partial<Position>): void;
}

export interface EditorModule<Position = object, GameRules = Rules> {
  /** Returns the position with which the page opens. */
  blank(rules: GameRules): Position;
  /** Draws the position's pieces, to be tapped. The server decides whether the result is possible. */
  Editor(props: EditorProps<Position, GameRules>): ComponentChildren;
}

/** A position with its rules. Without a preset, the coach's page chooses the nearest. */
export interface Question {
  preset?: string;
  rules: object;
  position?: object;
}

export const fragmentOf = ({ preset, rules, position }: Question) =>
  `#${encodeURIComponent(JSON.stringify({ preset, rules, position }))}`;

/** Returns the address of the coach's page. With `atOnce`, the page asks the coach as soon as it opens. */
export const coachPath = (game: string, question: Question, atOnce = false) =>
  `/coach/${game}/${atOnce ? "?ask" : ""}${fragmentOf(question)}`;

/** Returns a list that is by seat in the order of play, starting with that seat. */
export const fromSeat = <Item>(bySeat: Item[], seat: number) => [
  ...bySeat.slice(seat),
  ...bySeat.slice(0, seat),
];
