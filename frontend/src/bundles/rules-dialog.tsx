// The dialog of a game's options, which a friends' table and a new pad load only when it is opened.

import "../mount";
import { addOns } from "../core/addOns";
import { RoundDialog } from "../nights/RoundDialog";

addOns.RoundDialog = RoundDialog;
