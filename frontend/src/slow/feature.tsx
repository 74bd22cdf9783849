import type { Feature } from "../core/extension";
import { NextTurn } from "./NextTurn";
import "./slow.css";

export default { slots: { tableActions: NextTurn, result: NextTurn } } satisfies Feature;
