import { useCalls } from "../core/me";
import { useSecondsLeft } from "../table/time";

/** Shows the host's announcement until it ends. Nobody is at the screen to dismiss it. */
export function Announcement() {
  const { announcement } = useCalls();
  return announcement && <AnnouncementText {...announcement} />;
}

const AnnouncementText = ({ text, until }: { text: string; until: string }) =>
  useSecondsLeft(until) > 0 ? (
    <p class="notice big-announcement" role="status">
      {text}
    </p>
  ) : null;
