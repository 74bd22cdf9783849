// The shapes in games/rules/tenthousand: options.py, view.py, seen.py and model.py.

import type { TableProps } from "../../core/game";

export interface Rules {
  target: number;
  minimum: "none" | "opening" | "every_turn";
  four_twos: boolean;
  last_round: boolean;
  triple_ones: number;
  four_alike: number;
  five_alike: number;
  six_alike: number | "win";
  straight: number;
  three_pairs: number;
  two_triplets: number;
  four_and_pair: number;
}

export interface Selection {
  dice: number[];
  points: number;
  name?: string;
}

export interface Bust {
  seat: number;
  dice: number[];
  lost: number;
  wiped: number | null;
}

export interface View {
  rules: Rules;
  seat: number | null;
  turn: number | null;
  scores: number[];
  last_turns: (number | null)[];
  roll: number[];
  selections: Selection[];
  aside: number[][];
  turn_points: number;
  minimum: number;
  last_bust: Bust | null;
  closer: number | null;
}

export type Seen =
  | { type: "rolled_off"; seats: number[]; dice: number[]; starter: number | null }
  | { type: "rolled"; seat: number; dice: number[] }
  | { type: "kept"; seat: number; dice: number[]; points: number; hot: boolean }
  | { type: "banked"; seat: number; points: number; score: number }
  | { type: "busted"; seat: number; lost: number; wiped: number | null }
  | { type: "last_round_began"; seat: number }
  | { type: "won_outright"; seat: number };

export type Action = { type: "roll" } | { type: "keep"; dice: number[]; then: "roll" | "bank" };

/** The positions in the roll of the dice that have been tapped. */
export type Draft = number[];

export type Props = TableProps<View, Seen, Action, Draft>;
