import { useEffect } from "preact/hooks";
import type { Feature } from "../core/extension";
import { adoptOwnZone } from "../core/zone";
import { toast } from "../ui/toast";
import { BanNotice, Interruptions, PageCalls } from "./Calls";
import "./calls.css";

adoptOwnZone();

/** One of Django's messages, on a page that has no room for a notice. */
function Message({ text, tone }: { text: string; tone: string }) {
  useEffect(() => toast(text, tone === "error" ? "error" : "info"), []);
  return null;
}

export default {
  islands: { calls: PageCalls, interruptions: Interruptions, message: Message },
  slots: { result: BanNotice },
} satisfies Feature;
