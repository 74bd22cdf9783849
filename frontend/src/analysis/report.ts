// The shapes that the server sends: see docs/analysis.md.

export type Grade = "best" | "good" | "inaccuracy" | "mistake" | "blunder";

export interface Method {
  exact: boolean;
  note: string;
}

export interface Moment {
  seq: number;
  seat: number | null;
  timed_out: boolean;
  chances: number[];
  log: string;
  decision: { played: string; grade: Grade; cost: number; text: string } | null;
  remark: string | null;
}

export interface Performance {
  accuracy: number | null;
  grades: Partial<Record<Grade, number>>;
  worst: number | null;
  turning_points: { seq: number; swing: number }[];
  result: number;
  luck: number;
  skill: number;
  forfeits: number;
}

export interface Report {
  method: Method;
  moments: Moment[];
  players: Performance[];
}

export interface Progress {
  status: "none" | "working" | "done" | "failed";
  progress: number;
  report: Report | null;
}
