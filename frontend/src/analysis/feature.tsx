import type { Feature } from "../core/extension";
import { Analysis } from "./Analysis";
import { Hint } from "./Hint";
import "./analysis.css";

export default { slots: { replay: Analysis, tableActions: Hint } } satisfies Feature;
