// The bundle of one scorecard's page.

import { mount } from "../mount";
import { ScorecardPage } from "../pad/ScorecardPage";
import "../board";

mount({ scorecard: ScorecardPage });
