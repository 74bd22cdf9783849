// The bundle of the pages for nights, clubs and tournaments.

import "../nights/nights.css";
import "../nights/clubs.css";
import "../ranked/ratings.css";
import { ReportButton } from "../chat/ReportAndBlock";
import { mount } from "../mount";
import { Command, JoinCommand, NameCommand } from "../nights/Commands";
import { NightList } from "../nights/Listings";
import { NewNight } from "../nights/NewNight";
import { NightPage } from "../nights/NightPage";
import { Invite } from "../waiting/Invitation";

mount({
  night: NightPage,
  newNight: NewNight,
  nightList: NightList,
  clubButton: Command,
  joinCommand: JoinCommand,
  nameCommand: NameCommand,
  invite: Invite,
  report: ReportButton,
});
