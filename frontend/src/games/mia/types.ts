import type { TableProps } from "../../core/game";
import type { MiaAction as Action, MiaSeen as Seen, MiaView as View } from "../../core/wire";

export type { MiaShowdown as Showdown } from "../../core/wire";
export type { Action, Seen, View };

export type Dice = NonNullable<View["dice"]>;

export interface Draft {
  value?: number;
  /** The step at which the viewer tipped the cup up, or put it down. */
  tipped?: number;
  /** On a shared phone, the cup is up only while it is held. */
  held?: boolean;
}

export type Props = TableProps<View, Seen, Action, Draft>;
