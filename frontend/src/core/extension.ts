// What a feature may add to tables and replays: see docs/frontend.md.

import type { ComponentType } from "preact";
import type { IconName } from "../ui/Icon";
import type { Frame, GameInfo, Player, ReplayStep } from "./protocol";

export interface MatchProps {
  frame: Frame;
  game: GameInfo;
}

export interface PanelProps extends MatchProps {
  /** Panels stay mounted while out of sight. */
  visible: boolean;
  /** Puts a count on the panel's tab. */
  setUnread(count: number): void;
}

export interface ReplayProps extends MatchProps {
  steps: ReplayStep[];
  /** The `seq` of the step on show. */
  seq: number;
  seek(seq: number): void;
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
  /** Beside the viewer's name at a live table: room for one small button. */
  tableActions: MatchProps;
  /** On the result screen, under the places. */
  result: MatchProps;
  /** Under the replay's controls. */
  replay: ReplayProps;
  /** In the dialog that opens from a player's name: first what is friendly, then the rest. */
  playerActions: PlayerMenuProps;
  playerMenu: PlayerMenuProps;
}

export interface Feature {
  slots?: { [Name in keyof Slots]?: ComponentType<Slots[Name]> };
  /** A tab beside the log, in the waiting room and at the table. */
  panel?: { label: string; icon: IconName; Body: ComponentType<PanelProps> };
}
