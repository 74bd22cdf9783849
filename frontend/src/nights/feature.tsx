import { ReportButton } from "../chat/Conduct";
import type { Feature } from "../core/extension";
import { Invite } from "../waiting/Invitation";
import { OtherTables } from "./AtTable";
import { Command, JoinCommand, NameCommand } from "./Commands";
import { NightList } from "./Listings";
import { NewNight } from "./NewNight";
import { NightPage } from "./NightPage";
import { Screen } from "./Screen";
import "./nights.css";
import "./screen.css";

export default {
  islands: {
    night: NightPage,
    newNight: NewNight,
    bigScreen: Screen,
    nightList: NightList,
    clubButton: Command,
    joinCommand: JoinCommand,
    nameCommand: NameCommand,
    invite: Invite,
    report: ReportButton,
  },
  slots: { tableActions: OtherTables },
} satisfies Feature;
