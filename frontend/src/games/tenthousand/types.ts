import type { TableProps } from "../../core/game";
import type {
  TenthousandAction as Action,
  TenthousandSeen as Seen,
  TenthousandView as View,
} from "../../core/wire";

export type { TenthousandBust as Bust, TenthousandRules as Rules } from "../../core/wire";
export type { Action, Seen, View };

/** The positions in the roll of the dice that have been tapped. */
export type Draft = number[];

export type Props = TableProps<View, Seen, Action, Draft>;
