import type { Feature } from "../core/extension";
import { t } from "../core/language";
import { Chat, ChatInReplay } from "./Chat";
import { ReportAndBlockAtTable } from "./ReportAndBlock";

export default {
  panel: { label: t("Chat"), icon: "chat", Body: Chat },
  slots: { playerMenu: ReportAndBlockAtTable, replay: ChatInReplay },
} satisfies Feature;
