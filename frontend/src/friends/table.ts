// What the parts of a friends' table share.

import { tc } from "../core/language";
import type { Frame, GameInfo, Player } from "../core/protocol";
import type { BotRow, FriendsTable, Night, NightRow } from "../core/wire";
import type { Send } from "../nights/useNight";
import type { ClubToPlayIn } from "../pages/ruleSets";

/** A night with one table. */
export type Table = Night & { friends: FriendsTable };

export interface TableProps {
  table: Table;
  games: GameInfo[];
}

export interface Acting extends TableProps {
  send: Send;
  /** The table's club, if the viewer is a member. */
  club: ClubToPlayIn | null;
}

export type Row = (NightRow | BotRow) & Pick<Player, "kind" | "chair" | "marked">;

export const HEADINGS = [
  tc("narrow column", "Won"),
  tc("narrow column", "Lost"),
  tc("narrow column", "Points"),
];

export const isAtTable = ({ me }: Night) => ["in", "resting", "missed"].includes(me?.state ?? "");

export const isSittingOut = ({ me }: Night) => me?.state === "resting" || me?.state === "missed";

/** Returns the people and the bots in the order of the tally. */
export function rowsOf({ standings, friends }: Table): Row[] {
  const rows = [...standings, ...friends.bots].map((row, index): Row => {
    const chair = row.chair ?? 500 + index; // someone who has deleted their account has none
    return { ...row, chair, kind: "level" in row ? "bot" : "guest", marked: chair === friends.marked };
  });
  return rows.sort((one, other) => other.points - one.points || other.wins - one.wins);
}

/** Returns the frame with the names that the whole evening uses, and with the mark on that chair. */
export function dressed(frame: Frame, table: Table, marked: number | null): Frame {
  const rows = rowsOf(table);
  const players = frame.players.map((player) => {
    const row = player.kind === "gone" ? undefined : rows.find(({ chair }) => chair === player.chair);
    return { ...player, name: row?.name ?? player.name, marked: player.chair === marked };
  });
  return { ...frame, players };
}
