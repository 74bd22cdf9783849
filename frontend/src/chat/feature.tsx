import type { Feature } from "../core/extension";
import { t } from "../core/language";
import { Chat, ChatInReplay } from "./Chat";
import { ConductAtTable } from "./Conduct";

export default {
  panel: { label: t("Chat"), icon: "chat", Body: Chat },
  slots: { playerMenu: ConductAtTable, replay: ChatInReplay },
} satisfies Feature;
