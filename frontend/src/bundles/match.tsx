// The bundle of a table's page, before and after the deal.

import { mount } from "../mount";
import { MatchPage } from "../table/MatchPage";
import "../board";

mount({ match: MatchPage });
