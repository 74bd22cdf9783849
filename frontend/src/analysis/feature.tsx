import type { Feature } from "../core/extension";
import { Analysis, AnalysisLink } from "./Analysis";
import { Hint } from "./Hint";
import "./analysis.css";

export default { slots: { replay: Analysis, result: AnalysisLink, tableActions: Hint } } satisfies Feature;
