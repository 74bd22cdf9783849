// The score pad, which a friends' table loads only when it plays with real cards or dice.

import "../mount";
import "../board";
import { addOns } from "../core/addOns";
import { ScorePad } from "../pad/ScorePad";

addOns.ScorePad = ScorePad;
