import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { ask } from "../core/api";
import { t } from "../core/language";
import { type Frame, SLOW_CLOCK } from "../core/protocol";
import { say } from "../core/words";
import type { LogEntry } from "../table/useMatch";
import { Dialog } from "../ui/Dialog";

const DEAL = 1;

interface Props {
  frame: Frame;
  log: LogEntry[];
  /** The last step that the viewer saw, on any device, before this page was drawn. */
  seen: number | null;
}

/** Tells a player of a slow match the steps that they did not see happen. */
export function Recap({ frame, log, seen: atFirst }: Props) {
  const [seen, setSeen] = useState(Math.max(atFirst ?? frame.seq, DEAL));
  const [shown, noted] = [useRef(frame.seq), useRef(seen)];
  const applies = frame.clock >= SLOW_CLOCK && frame.seat !== null;
  const seenLive = !document.hidden && seen === shown.current && frame.seq === seen + 1;

  useLayoutEffect(() => {
    if (seenLive) setSeen(frame.seq);
    shown.current = frame.seq;
  }, [frame.seq]);

  useEffect(() => {
    if (!applies || seen <= noted.current) return;
    noted.current = seen;
    ask(`matches/${frame.id}/seen/`, { seq: seen }).catch(() => {}); // at worst it is told again
  }, [seen]);

  const missed = log.filter(({ seq }) => seq > seen);
  if (!applies || !missed.length || seenLive) return null;
  const close = () => setSeen(frame.seq);
  return (
    <Dialog title={t("Since you last looked")} onClose={close}>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so a keyboard must reach it */}
      <ol class="log recap" tabIndex={0}>
        {missed.map(({ seq, log }) => (
          <li key={seq}>{say(log.join(" "), frame.players)}</li>
        ))}
      </ol>
      <button type="button" class="button primary large" onClick={close}>
        {t("To the table")}
      </button>
    </Dialog>
  );
}
