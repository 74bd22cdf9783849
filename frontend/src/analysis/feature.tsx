import type { Feature } from "../core/extension";
import { Hint } from "./Hint";

export default { slots: { tableActions: Hint } } satisfies Feature;
