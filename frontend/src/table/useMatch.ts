import { useEffect, useMemo, useReducer, useRef, useState } from "preact/hooks";
import { api } from "../core/api";
import { socket } from "../core/connection";
import type { GameModule } from "../core/game";
import type { Frame, Step, Tagged } from "../core/protocol";
import { useRefetch } from "../core/refetch";
import type { Log } from "../core/wire";
import { ownLog } from "../core/words";
import { noteFrame } from "../fairness/memory";
import { toast } from "../ui/toast";
import { MatchClient } from "./matchClient";
import { isQuick, Pacer } from "./pacer";

export type LogEntry = Pick<Step, "seq" | "log">;

/** The second half of a double tap must not land on the next decision. */
const DOUBLE_TAP = 350;

/** Follows a live match. It returns the frame on show, the log so far and a function that sends an action. */
export function useMatch(first: Frame, module: GameModule) {
  const { id } = first;
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  const [resting, setResting] = useState(false);
  const lines = useRef(new Map([[first.seq, ownLog(first)]])).current;
  const [pacer] = useState(() => new Pacer(first, (frame) => module.linger?.(frame) ?? 0, redraw));

  useEffect(() => noteFrame(first), []);

  async function fetchLog() {
    const { results } = await api<Log>(`matches/${id}/log/`);
    for (const entry of results) lines.set(entry.seq, ownLog(entry));
    redraw();
  }

  // The log is fetched whenever it has a gap before this step.
  const [gap, setGap] = useState(socket.connected && first.seq > 1 ? first.seq : 0);
  useRefetch(gap ? fetchLog : null, { on: [] }, gap);

  function receive(frame: Frame) {
    if (frame.seq > 1 && !lines.has(frame.seq - 1)) setGap(frame.seq);
    lines.set(frame.seq, ownLog(frame));
    noteFrame(frame);
    pacer.push(frame);
  }

  const [connection] = useState(
    () =>
      new MatchClient(id, { frame: receive, refused: (detail) => toast(detail, "error"), change: redraw }),
  );
  useEffect(() => () => connection.close(), []);
  const frame = pacer.shown;

  function act(action: Tagged) {
    if (resting || connection.pending || frame.prompt === null) return;
    connection.act(frame.prompt, action, frame.seat);
    pacer.skip();
    if (isQuick()) return;
    setResting(true);
    setTimeout(setResting, DOUBLE_TAP, false);
  }

  const log = useMemo(
    () =>
      [...lines]
        .filter(([seq, log]) => log.length && seq <= frame.seq)
        .sort(([one], [other]) => one - other)
        .map(([seq, log]): LogEntry => ({ seq, log })),
    [frame.seq, lines.size],
  );

  return {
    frame,
    log,
    act,
    pacer,
    trouble: connection.trouble,
    sent: connection.pending?.action,
    busy: resting || connection.pending !== null,
  };
}

export type Match = ReturnType<typeof useMatch>;
