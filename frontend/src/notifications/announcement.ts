// The host's announcement is shown as one more banner. Only this browser remembers that it was dismissed.

import { useEffect, useReducer } from "preact/hooks";
import { publish, useMessage } from "../core/messages";
import { recall, remember } from "../core/preferences";
import type { Call, Calls } from "../core/protocol";
import { until } from "../core/serverTime";

const DISMISSED = "dismissed-announcement";
// A timer cannot be set much more than three weeks ahead.
const A_DAY = 86400000;

export function dismissAnnouncement({ id }: Call): void {
  remember(DISMISSED, id);
  publish({ type: "announcement_dismissed" });
}

export function useAnnouncement({ announcement }: Calls): Call[] {
  const [redraws, redraw] = useReducer<number, unknown>((count) => count + 1, 0);
  useMessage("announcement_dismissed", redraw);
  const left = announcement ? until(announcement.until) : 0;
  useEffect(() => {
    const timer = left ? setTimeout(redraw, Math.min(left, A_DAY)) : undefined;
    return () => clearTimeout(timer);
  }, [announcement?.id, redraws]);
  if (!announcement || !left || recall(DISMISSED, "") === announcement.id) return [];
  const rest = { url: "", action: "", match: null, urgent: false, acknowledges: null, dismissed: false };
  return [{ ...announcement, kind: "announcement", ...rest }];
}
