// The recap tells a player of a slow match about the steps that they did not see happen.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { plainPost } from "../core/api";
import { t } from "../core/language";
import { type Frame, SLOW_CLOCK } from "../core/protocol";
import { say } from "../core/words";
import { abridged } from "../table/names";
import type { LogEntry } from "../table/useMatch";
import { DialogButton } from "../ui/Dialog";
import { IconButton } from "../ui/IconButton";
import { useVisible } from "../ui/useVisible";

const DEAL = 1;

interface Props {
  frame: Frame;
  missed: LogEntry[];
  onClose(): void;
}

/** Shows the recap as a strip, so that it never blocks a move. A tap shows all of it. */
function Recap({ frame: { players }, missed, onClose }: Props) {
  const steps = missed.map(({ log }) => say(log.join(" "), players));
  const inFull = () => (
    <ol class="log recap">
      {steps.map((step, index) => (
        <li key={index}>{step}</li>
      ))}
    </ol>
  );
  return (
    <div class="banner-strip">
      <DialogButton class="piece" heading={t("Since you last looked")} dialog={inFull}>
        <span>
          <u>{t("Since you last looked:")}</u> {abridged(steps.join(" "), players, 0)}
        </span>
      </DialogButton>
      <IconButton icon="close" label={t("Dismiss")} onClick={onClose} />
    </div>
  );
}

/**
 * Returns the recap, until the viewer's turn ends. `seenBefore` is the last step that they saw on any device.
 */
export function useRecap(frame: Frame, log: LogEntry[], seenBefore: number | null) {
  const visible = useVisible();
  const seen = useRef(Math.max(seenBefore ?? frame.seq, DEAL));
  const [watching, wasToAct] = [useRef(false), useRef(false)];
  const [gap, setGap] = useState<{ after: number; upTo: number }>();
  const applies = frame.clock >= SLOW_CLOCK && frame.seat !== null;

  useLayoutEffect(() => {
    const [after, upTo] = [seen.current, frame.seq];
    if (applies && visible && upTo > after) {
      if (!watching.current || upTo > after + 1) setGap((old) => ({ after: old?.after ?? after, upTo }));
      else if (wasToAct.current && frame.prompt === null) setGap(undefined);
      seen.current = upTo;
      plainPost(`matches/${frame.id}/seen/`, { seq: upTo }).catch(() => {}); // at worst the recap comes again
    }
    [watching.current, wasToAct.current] = [visible, frame.prompt !== null];
  }, [frame.seq, visible]);

  const missed = gap ? log.filter(({ seq }) => seq > gap.after && seq <= gap.upTo) : [];
  return missed.length > 0 && <Recap frame={frame} missed={missed} onClose={() => setGap(undefined)} />;
}
