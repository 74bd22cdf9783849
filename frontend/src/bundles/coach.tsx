// The bundle of the pages on which to ask the coach: about a position, or for a chart.

import { Chart } from "../coach/Chart";
import { Coach } from "../coach/Coach";
import { mount } from "../mount";

mount({ coach: Coach, chart: Chart });
