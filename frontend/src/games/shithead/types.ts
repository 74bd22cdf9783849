import type { TableProps } from "../../core/game";
import type { ShitheadAction as Action, ShitheadSeen as Seen, ShitheadView as View } from "../../core/wire";

export type {
  ShitheadActionJumpIn as JumpIn,
  ShitheadPlayerView as PlayerView,
  ShitheadSeenFlipped as Flipped,
} from "../../core/wire";
export type { Action, Seen, View };

export type Power = View["rules"]["powers"][string];

/** What the view says that each card does. */
export type Roles = Pick<View, "powers" | "attacking" | "cancelling">;

export interface Draft {
  /** The cards lifted to be played, by their position among those held. */
  lifted?: number[];
  /** The pile is to be picked up, with the face-up card that is tapped next. */
  taking?: boolean;
  /** During the swap: every card, with the face-up ones first, and the position of the lifted one. */
  order?: string[];
  moving?: number;
}

export type Props = TableProps<View, Seen, Action, Draft>;
export type SeatedProps = Props & { seat: number };
