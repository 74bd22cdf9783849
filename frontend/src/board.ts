// The modules that every page with a table loads. Importing them here makes the build put them in one file.

import "./core/Slot";
import "./table/LiveTable";
import "./table/TopBar";
import "./core/chance";
import "./core/game";
import "./table/pacer";
import "./ui/useMedia";
import "./ui/Matchsticks";
import "./chat/Bubbles";
import "./table/SidePanel";
import "./table/usePlay";
