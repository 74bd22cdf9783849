// The bundle of a night's big screen.

import { mount } from "../mount";
import { Screen } from "../nights/Screen";
import "../board";
import "../nights/nights.css";

mount({ bigScreen: Screen });
