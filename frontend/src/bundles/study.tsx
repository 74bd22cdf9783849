// The bundle of replays, analyses, puzzles, habits and the practice page.

import { addOns } from "../core/addOns";
import { audit } from "../fairness/audit";
import { mount } from "../mount";
import { Habits } from "../practice/Habits";
import { Drill, Mistakes } from "../practice/Mistakes";
import { Practice } from "../practice/Practice";
import { Puzzles } from "../practice/Puzzles";
import { Replay } from "../replay/Replay";
import "../board";

addOns.audit = audit;

mount({
  replay: Replay,
  practice: Practice,
  puzzles: Puzzles,
  mistakes: Mistakes,
  habits: Habits,
  drill: Drill,
});
