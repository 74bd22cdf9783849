// Small modules that many pages use. They go with every page, since each would otherwise cost a request.

import "./analysis/badges";
import "./chat/ReportAndBlock";
import "./social/SocialButtons";
import "./social/People";
import "./core/addOns";
import "./core/levels";
import "./nights/Listings";
import "./pages/playBot";
import "./table/time";
import "./table/phrases";
import "./ui/Choices";
import "./ui/LinkToCopy";
import "./ui/NicknameField";
import "./ui/RulesList";
import "./ui/SeatControls";
import "./ui/motion";
import "./waiting/Invitation";
import "./table/matchClient";
import "./ui/colours";
import "./ui/useListener";
import "./ui/useWakeLock";
