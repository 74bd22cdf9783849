// Small modules that many pages use. They go with every page, since each would otherwise cost a request.

import "./chat/Conduct";
import "./company/Company";
import "./company/Following";
import "./core/levels";
import "./nights/Listings";
import "./pages/playBot";
import "./table/TimeLeft";
import "./table/phrases";
import "./ui/Choices";
import "./ui/LinkToCopy";
import "./ui/NicknameField";
import "./ui/RulesList";
import "./ui/SeatControls";
import "./ui/motion";
import "./waiting/Invitation";
import "./table/connection";
