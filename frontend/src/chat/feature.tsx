import type { Feature } from "../core/extension";
import { t } from "../core/language";
import { ChatInReplay, MatchChat } from "./Chat";
import { ReportAndBlockAtTable } from "./ReportAndBlock";

export default {
  panel: { label: t("Chat"), icon: "chat", Body: MatchChat },
  slots: { playerMenu: ReportAndBlockAtTable, replay: ChatInReplay },
} satisfies Feature;
