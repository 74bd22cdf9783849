import type { Decision, Moment } from "../core/wire";

export type {
  AnalysisMethod as Method,
  AnalysisProgress as Progress,
  AnalysisReport as Report,
  Moment,
  Performance,
} from "../core/wire";

export type Grade = Decision["grade"];

/** This parameter in a replay's address starts the analysis without a click. */
export const AT_ONCE = "analyse";

export const isFault = (decision?: Decision | null): decision is Decision =>
  !!decision && decision.grade !== "best" && decision.grade !== "good";

/** Returns in which of its player's turns a step came. A turn is a run of steps by one seat. */
export function turnOf(moments: Moment[], seq: number): number {
  const seats = moments.slice(0, seq).map(({ seat }) => seat);
  return seats.filter((seat, at) => seat === seats.at(-1) && seat !== seats[at - 1]).length;
}
