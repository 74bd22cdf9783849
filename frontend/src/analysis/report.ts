import type { Decision } from "../core/wire";

export type {
  AnalysisMethod as Method,
  AnalysisProgress as Progress,
  AnalysisReport as Report,
  Moment,
  Performance,
} from "../core/wire";

export type Grade = Decision["grade"];
