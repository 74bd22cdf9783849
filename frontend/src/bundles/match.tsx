// A table, before and after its deal.

import { mount } from "../mount";
import { MatchPage } from "../table/MatchPage";
import "../board";

mount({ match: MatchPage });
