// The shapes that the server sends: see docs/api.md.

export type Status = "open" | "playing" | "finished" | "aborted";
export type Level = "easy" | "medium" | "hard";

export interface Tagged {
  type: string;
}

export interface Player {
  name: string;
  kind: "player" | "guest" | "bot_account" | "bot" | "open" | "gone";
  level: Level | null;
  present: boolean;
  /** Unlike the seat, it does not change at the deal, so it gives the player's colour. */
  chair: number;
}

export type RefereeEvent =
  | { type: "timed_out"; seat: number }
  | { type: "forfeited"; seat: number; cause: "resigned" | "timeouts" }
  | { type: "ended"; places: number[] | null; reason: string };

/** One stored step, as one viewer saw it. */
export interface Step<View = unknown, Seen = Tagged> {
  seq: number;
  to_act: number[];
  view: View;
  events: (Seen | RefereeEvent)[];
  log: string[];
}

export interface ReplayStep extends Step {
  actor: number | null;
  source: string;
  at: string;
}

export interface Frame extends Step {
  type: "frame";
  id: string;
  game: string;
  status: Status;
  seat: number | null;
  prompt: number | null;
  deadline: string | null;
  legal: Tagged[];
  places: number[] | null;
  players: Player[];
  me: number | null;
  host: boolean;
  clock: number;
  preset: string;
  ranked: boolean;
  private: boolean;
  commitment: string | null;
  seed: string | null;
  reason: string | null;
  reason_text: string | null;
  forfeits: number[];
  clock_reset: boolean;
  restored: boolean;
  rematch: string | null;
  house_rules: boolean;
  hosted_by: number | null;
  grows: boolean;
  away: number[];
  banned: number[];
  timeouts: number;
  timeouts_to_forfeit: number;
}

export interface Refusal {
  code: string;
  detail: string;
  field?: string;
}

export interface Call {
  id: string;
  kind: string;
  text: string;
  url: string;
  action: string;
  match: string | null;
  urgent: boolean;
  until: string | null;
  acknowledges: number | null;
  dismissed: boolean;
}

export interface Announcement {
  id: string;
  text: string;
  until: string;
}

export interface Calls {
  now: string;
  me: { username: string; nickname: string; guest: boolean } | null;
  queued: boolean;
  results: Call[];
  announcement: Announcement | null;
}

export interface Choice {
  value: string;
  label: string;
}

export type Option = { key: string; label: string; help: string } & (
  | { kind: "toggle" }
  | { kind: "one_of"; choices: Choice[] }
  | { kind: "number"; minimum: number; maximum: number; step: number; choices: Choice[] }
  | { kind: "assignment"; keys: Choice[]; choices: Choice[] }
);

export type Rules = Record<string, unknown>;

export interface Preset {
  key: string;
  label: string;
  blurb: string;
  rules: Rules;
  variations: { key: string; label: string; rules: Rules }[];
}

export interface GameInfo {
  key: string;
  title: string;
  also: string[];
  loser: string | null;
  blurb: string;
  min_seats: number;
  max_seats: number;
  options: Option[];
  presets: Preset[];
}

export interface RulesSummary {
  preset: string;
  rules: Rules;
  summary: string[];
}

export interface TableListing {
  id: string;
  game: string;
  title: string;
  preset: string;
  status: Status;
  clock: number;
  ranked: boolean;
  house_rules: boolean;
  players: Player[];
  my_turn: boolean;
  me: number | null;
}

export const isOver = (frame: Frame) => frame.status === "finished" || frame.status === "aborted";
