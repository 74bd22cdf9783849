// wire.ts is generated from the server's OpenAPI schema. This module adapts its types for the shared code.

import type * as wire from "./wire";

export type {
  Announcement,
  Choice,
  Error as Refusal,
  GameInfo,
  Listing as TableListing,
  PresetInfo as Preset,
  RefereeSeen as RefereeEvent,
  RulesSummary,
} from "./wire";

/** A friends' table adds `marked` to its last loser. */
export type Player = wire.Player & { marked?: boolean };

export type Level = NonNullable<wire.Player["level"]>;
export type Option = wire.GameInfo["options"][number];
export type Rules = wire.PresetInfo["rules"];

/** A preset, the options that differ from it, and the name that somebody gave to that. */
export interface RuleSet {
  preset: string;
  rules: Rules;
  name?: string;
}

export interface Tagged {
  type: string;
}

/**
 * One stored step, as one viewer saw it. Shared code knows no game, so a game's module supplies the types.
 */
export interface Step<View = unknown, Seen = Tagged>
  extends Pick<wire.Frame, "seq" | "to_act" | "log" | "own_log"> {
  view: View;
  events: (Seen | wire.RefereeSeen)[];
}

export interface ReplayStep extends Step, Omit<wire.ReplayStep, keyof Step> {}

export interface Frame extends Step, Omit<wire.Frame, keyof Step | "legal" | "players"> {
  players: Player[];
  legal: Tagged[];
}

/** A banner, which the API names a call. The page makes four more kinds for itself. */
export interface Call extends Omit<wire.Call, "kind"> {
  kind: wire.Call["kind"] | "announcement" | "identity" | "update" | "unsent";
}

export type Calls = wire.Calls;

export const gameOf = (games: wire.GameInfo[], key: string) =>
  games.find((game) => game.key === key) as wire.GameInfo;

export const isOver = ({ status }: Pick<Frame, "status">) => status === "finished" || status === "aborted";

export const isAtFriendsTable = ({ first_chair }: Pick<Frame, "first_chair">) => first_chair !== null;

/** Returns the indexes in `players` for whom the viewer plays. There are several on a shared phone. */
export const ownSeats = ({ seats, me }: Frame) => (seats.length ? seats : me === null ? [] : [me]);

/** On a clock of this many seconds or more, people come and go between moves. */
export const SLOW_CLOCK = 3600;

export const hasSeatToTake = (frame: Frame) =>
  ownSeats(frame).some((index) => !frame.players[index]?.present);
