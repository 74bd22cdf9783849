import { useEffect } from "preact/hooks";
import { plainPost } from "../core/api";
import { useCalls } from "../core/me";
import { clearPushes } from "../install/worker";
import { useVisible } from "../ui/useVisible";

/** Marks notifications as read. If that fails, it is tried again when the unread counts next change. */
export const markRead = (which: { match: string } | { up_to: number }) =>
  void plainPost("notifications/read/", which).catch(() => {});

/** Returns the number of unread notifications. Those about the tables on show are marked as read. */
export function useUnread(...tablesOnShow: (string | null)[]): number {
  const { unread, unread_by_match: byMatch } = useCalls().inbox;
  const visible = useVisible();
  const here = tablesOnShow.flatMap((match) => (match && byMatch[match] ? match : []));
  useEffect(() => {
    for (const match of visible ? here : []) {
      markRead({ match });
      clearPushes(match).catch(() => {});
    }
  }, [byMatch, visible, here.join()]);
  return here.reduce((count, match) => count - (byMatch[match] ?? 0), unread);
}
