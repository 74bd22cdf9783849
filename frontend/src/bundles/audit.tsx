// The check of a finished match. A live table loads it once it is drawn, since the hashing is a large part.

import "../mount";
import "../board";
import { addOns } from "../core/addOns";
import { audit } from "../fairness/audit";

addOns.audit = audit;
