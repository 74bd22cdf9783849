// The bundle for looking back and practising, which nobody needs in order to play.

import "./styles/index.css";
import { mount } from "./mount";
import { Mistakes } from "./practice/Mistakes";
import { Practice } from "./practice/Practice";
import { Puzzles } from "./practice/Puzzles";
import { Replay } from "./replay/Replay";

mount({ replay: Replay, practice: Practice, puzzles: Puzzles, mistakes: Mistakes });
