import "./styles/index.css";
import { mount } from "./mount";
import { Emblem, PlayNow } from "./pages/GameTile";
import { Home } from "./pages/Home";
import { NewTable } from "./pages/NewTable";
import { MatchPage } from "./table/MatchPage";

mount({ home: Home, newTable: NewTable, emblem: Emblem, playNow: PlayNow, match: MatchPage });
