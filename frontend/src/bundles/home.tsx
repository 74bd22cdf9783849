// The bundle of the home page, and of the rules pages, which can start a match too.

import { mount } from "../mount";
import { PlayNow } from "../pages/GameTile";
import { Home } from "../pages/Home";
import { Emblem } from "../ui/Emblem";

mount({ home: Home, emblem: Emblem, playNow: PlayNow });
