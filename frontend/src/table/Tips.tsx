// A first match teaches its game: the goal, then each tip when it matters.

import { useEffect, useRef } from "preact/hooks";
import type { GameModule } from "../core/game";
import { t } from "../core/language";
import { usePreference } from "../core/preferences";
import { type Frame, SLOW_CLOCK } from "../core/protocol";
import { IconButton } from "../ui/IconButton";
import { isShort, keyFor, type Read } from "./tipProgress";

/**
 * Returns the tip to show. A `newcomer` has finished no match of this game. Unfinished tips go on next time.
 */
export function useTips(frame: Frame, module: GameModule, newcomer: boolean) {
  const [read, setRead] = usePreference<Read>(keyFor(frame.game), []);
  // A tip may give away a secret, so a shared phone has none.
  const seat = frame.seats.length ? null : frame.seat;
  const playing = frame.status === "playing" && seat !== null && !frame.forfeits.includes(seat);
  const wanted = read !== true && (newcomer || (read.length > 0 && isShort(read)));
  const tips = Object.entries((playing && wanted && module.tips?.(frame)) || {});
  const unread = tips.filter(([key]) => read !== true && !read.includes(key));
  const [key, text] = unread.find(([, text]) => text) ?? [];
  const markRead = () => key && read !== true && setRead(unread.length > 1 ? [...read, key] : true);

  // A tip counts as read when the player moves while it is on show.
  const onMove = useRef<(() => unknown) | undefined>(undefined);
  useEffect(() => () => void onMove.current?.(), [frame.prompt]);
  useEffect(() => {
    onMove.current = frame.prompt === null ? undefined : markRead;
  });
  useEffect(() => {
    if (playing && !wanted && read !== true) setRead(true);
  }, [playing]);

  const tip = text && (
    <section class="tip" aria-label={t("Tip")}>
      <p>{text}</p>
      <button type="button" class="button primary" onClick={({ detail }) => detail > 1 || markRead()}>
        {t("Got it")}
      </button>
      <IconButton icon="close" label={t("Skip the tips")} onClick={() => setRead(true)} />
    </section>
  );
  // Reading the last tip must not bring the clock out in the middle of a first match.
  const taught = useRef("");
  if (tips.length) taught.current = frame.id;
  return { tip, teaching: taught.current === frame.id && frame.clock < SLOW_CLOCK };
}
