import { useState } from "preact/hooks";
import { useMessage } from "../core/messages";
import { page } from "../core/page";
import type { Calls, Tagged } from "../core/protocol";
import { useSecondsLeft } from "../table/time";

/** Shows the host's announcement until it ends. Nobody is at the screen to dismiss it. */
export function Announcement() {
  const [current, setCurrent] = useState(page.calls.announcement);
  useMessage<Tagged & Pick<Calls, "announcement">>("announcement", ({ announcement }) =>
    setCurrent(announcement),
  );
  return current && <AnnouncementText {...current} />;
}

const AnnouncementText = ({ text, until }: { text: string; until: string }) =>
  useSecondsLeft(until) > 0 ? (
    <p class="notice big-announcement" role="status">
      {text}
    </p>
  ) : null;
