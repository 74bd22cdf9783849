import type { Decision } from "../core/wire";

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
