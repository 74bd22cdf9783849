// What a feature may add to tables and replays: see docs/frontend.md.

import type { ComponentType } from "preact";
import type { IconName } from "../ui/Icon";
import type { Frame, GameInfo, Player } from "./protocol";

export interface MatchProps {
  frame: Frame;
  game: GameInfo;
}

export interface PanelProps extends MatchProps {
  /** A panel stays mounted while it is out of sight. */
  visible: boolean;
  /** Puts a count on the panel's tab. */
  setUnread(count: number): void;
  /** Closes the panel if it covers the table, as it does on a phone. */
  makeWay(): void;
}

export interface ReplayProps extends MatchProps {
  /** The `seq` of the step on show. */
  seq: number;
  /** True in the admin's frame. */
  embedded: boolean;
}

export interface PlayerMenuProps extends MatchProps {
  player: Player;
  /** The player's index in `frame.players`. */
  index: number;
  close(): void;
}

export interface Slots {
  /** This slot is beside the viewer's name at a live table. It has room for one small button. */
  tableActions: MatchProps;
  /** This slot is on the result screen, under the places. */
  result: MatchProps;
  /** This slot is under the replay's controls. */
  replay: ReplayProps;
  /** These two are in the dialog that a player's name opens. Friendly actions go in the first. */
  playerActions: PlayerMenuProps;
  playerMenu: PlayerMenuProps;
}

export interface Feature {
  slots?: { [Name in keyof Slots]?: ComponentType<Slots[Name]> };
  /** A tab beside the log, in the waiting room and at the table. */
  panel?: { label: string; icon: IconName; Body: ComponentType<PanelProps> };
}
