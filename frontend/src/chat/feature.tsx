import type { Feature } from "../core/extension";
import { t } from "../core/language";
import { Chat, ChatInReplay } from "./Chat";
import { Conduct, ConductAtTable } from "./Conduct";
import "./chat.css";

export default {
  islands: { conduct: Conduct },
  panel: { label: t("Chat"), icon: "chat", Body: Chat },
  slots: { playerMenu: ConductAtTable, replay: ChatInReplay },
} satisfies Feature;
