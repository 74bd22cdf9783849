// What every page with a table loads. Naming it here makes it one file, where the build would make many.

import "./core/Slot";
import "./table/LiveTable";
import "./table/TopBar";
import "./core/chance";
import "./table/pacer";
import "./ui/useMedia";
