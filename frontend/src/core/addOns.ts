// The parts that have a bundle of their own, which a page loads only when it needs them.

import type { audit } from "../fairness/audit";
import type { RoundDialog } from "../nights/RoundDialog";
import type { ScorePad } from "../pad/ScorePad";

export const addOns: { audit?: typeof audit; ScorePad?: typeof ScorePad; RoundDialog?: typeof RoundDialog } =
  {};
