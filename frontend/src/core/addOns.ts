// The parts that have a bundle of their own, which a page loads only when it needs them.

import type { RoundDialog } from "../nights/RoundDialog";
import type { ScorePad } from "../pad/ScorePad";

export const addOns: { ScorePad?: typeof ScorePad; RoundDialog?: typeof RoundDialog } = {};
