import type { Feature } from "../core/extension";
import { Chat, ChatInReplay } from "./Chat";
import { Conduct, ConductAtTable } from "./Conduct";
import "./chat.css";

export default {
  islands: { conduct: Conduct },
  panel: { label: "Chat", icon: "chat", Body: Chat },
  slots: { playerMenu: ConductAtTable, replay: ChatInReplay },
} satisfies Feature;
