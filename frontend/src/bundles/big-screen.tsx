// The bundle of a night's big screen, and of a friends' table on a TV.

import { Television } from "../friends/Television";
import { mount } from "../mount";
import { Screen } from "../nights/Screen";
import "../board";
import "../nights/nights.css";

mount({ bigScreen: Screen, television: Television });
