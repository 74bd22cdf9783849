// The shapes in games/rules/shithead/: view.py, seen.py and actions.py.

import type { TableProps } from "../../core/game";

export type Power = "reset" | "burn" | "wild_reverse" | "glass" | "reverse" | "lower" | "skip" | "miss";

export interface Rules {
  powers: Record<string, Power>;
  attack: "none" | "kings" | "queens_and_kings";
}

export interface PlayerView {
  hand: string[] | null;
  hand_count: number;
  known: string[];
  face_up: string[];
  blind: number[];
  owed: number;
  place: number | null;
  sealed: string[] | null;
}

export interface View {
  rules: Rules;
  phase: "swap" | "play" | "over";
  to_act: number[];
  players: PlayerView[];
  stock_count: number;
  pile: string[];
  burnt: string[];
  demand: { rank: string; lower: boolean } | null;
  threat: { kind: "miss" | "attack"; total: number; by: number } | null;
  direction: 1 | -1;
  lead_lowest: boolean;
  stalemate_in: number;
  secrets: { blind: (string | null)[][]; stock: string[] } | null;
}

export type Flipped = { type: "flipped"; seat: number; slot: number | null; card: string; fits: boolean };

export type Seen =
  | Flipped
  | { type: "played" | "picked_up" | "burnt"; seat: number; cards: string[] }
  | { type: "drew"; seat: number; count: number }
  | { type: "attack_accepted"; seat: number; count: number; from_pile: string[] }
  | { type: "dealt" | "turned_up" | "opened" | "swap_sealed" | "swaps_shown" | "finished" }
  | { type: "reversed" | "threatened" | "threat_lifted" | "miss_accepted" | "sat_out" | "went_out" };

export type Action =
  | { type: "swap"; face_up: string[] }
  | { type: "play"; cards: string[] }
  | { type: "flip"; slot: number }
  | { type: "pickup" | "accept" | "force" };

export interface Draft {
  /** The cards lifted to be played, by their position among those held. */
  lifted?: number[];
  /** In the swap: every card, the three face-up ones first, and the position of the one in mid-air. */
  order?: string[];
  moving?: number;
}

export type Props = TableProps<View, Seen, Action, Draft>;
export type SeatedProps = Props & { seat: number };
