// The shapes of games/rules/mia/view.py and actions.py.

import type { TableProps } from "../../core/game";

export type Dice = [number, number];

export interface Move {
  seat: number;
  kind: "roll" | "announce" | "raise" | "pass";
  value: number | null;
}

export interface Showdown {
  challenger: number;
  answerer: number;
  claim: number;
  dice: Dice | null;
  loser: number;
  cost: number;
}

export interface View {
  rules: { lives: number };
  ladder: number[];
  lives: number[];
  round: number;
  turn: number | null;
  must_announce: boolean;
  claim: { value: number; owner: number; answerer: number } | null;
  dice: Dice | null;
  trail: Move[];
  last: Showdown | null;
}

export type Seen =
  | { type: "round_opened" | "rolled" | "announced" | "passed" | "called" | "conceded"; seat: number }
  | { type: "lives_lost"; seat: number; lost: number }
  | { type: "knocked_out"; seat: number };

export type Action = { type: "roll" | "call" | "pass" | "concede" } | { type: "announce"; value: number };

export interface Draft {
  value?: number;
  /** The step at which the viewer tipped the cup up, or put it down. */
  tipped?: number;
}

export type Props = TableProps<View, Seen, Action, Draft>;
