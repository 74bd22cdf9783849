// A scorecard as one phone has it: what the server knows, and what is waiting to be sent.

import { useEffect, useRef, useState } from "preact/hooks";
import { plainPost } from "../core/api";
import { t } from "../core/language";
import { useMessage } from "../core/messages";
import type { Typed } from "../core/pad";
import { recall, remember } from "../core/preferences";
import type { Night, Scorecard } from "../core/wire";
import { keepForOffline } from "../install/worker";
import { useListener } from "../ui/useListener";
import { Outbox } from "./outbox";
import { type Line, linesOf, withQueue } from "./sums";
import { useScorecard } from "./useScorecard";

/** For this many milliseconds after the pad has changed, a tap was meant for what it showed before. */
const DOUBLE_TAP = 350;

/** A page that is opened with no signal is an old copy, so the latest scorecard is remembered too. */
function freshest(first: Scorecard): Scorecard {
  const kept = recall<Scorecard | null>("scorecard", null);
  return kept?.id === first.id && kept.seq > first.seq ? kept : first;
}

export function usePad(night: Night, first: Scorecard, disconnected: boolean) {
  const { id } = first;
  const [refused, setRefused] = useState<string>();
  const sent = useRef(new Set<string>()).current;
  const [start] = useState(() => freshest(first));
  const { latest, request, load, redraw } = useScorecard(night, id, start, (key) => sent.delete(key));
  const card = latest.current as Scorecard;
  const [outbox] = useState(
    () =>
      new Outbox(`/n/${night.id}/card/${id}/`, {
        card: () => latest.current as Scorecard,
        send(body) {
          sent.add(body.key);
          return request((query) => plainPost(`scorecards/${id}/entries/${query}`, body));
        },
        reload: () => load(true),
        dropped: (reason) => setRefused(`${t("Not entered:")} ${reason}`),
        change: redraw,
      }),
  );
  useEffect(() => {
    outbox.flush();
    return () => outbox.close();
  }, []);
  useMessage("connected", () => outbox.flush());
  useListener("online", () => outbox.flush());
  useListener("storage", () => redraw());

  const { queue, trouble } = outbox;
  const keeping = !!card.role && (card.status === "playing" || queue.entries.length > 0);
  useEffect(() => void (keeping && remember("scorecard", card)), [card]);
  useEffect(() => (keeping ? keepForOffline() : undefined), [keeping]);

  const halted = !!trouble && trouble.kind !== "offline";
  const lines = halted ? linesOf(card) : withQueue(linesOf(card), queue);
  const last = lines.at(-1) as Line;

  const changedAt = useRef({ seq: last.seq, at: -Infinity });
  if (changedAt.current.seq !== last.seq) changedAt.current = { seq: last.seq, at: performance.now() };
  function enter(typed: Typed): void {
    if (performance.now() - changedAt.current.at < DOUBLE_TAP) return;
    changedAt.current.at = performance.now();
    setRefused(undefined);
    outbox.add(typed);
  }
  return { card, outbox, lines, last, refused, enter, offline: disconnected || trouble?.kind === "offline" };
}

export type Pad = ReturnType<typeof usePad>;
