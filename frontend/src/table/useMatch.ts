import { useEffect, useMemo, useReducer, useState } from "preact/hooks";
import { api } from "../core/api";
import { socket } from "../core/connection";
import type { GameModule } from "../core/game";
import type { Frame, Refusal, Step, Tagged } from "../core/protocol";
import { useRefetch } from "../core/refetch";
import type { Log } from "../core/wire";
import { ownLog } from "../core/words";
import { noteFrame } from "../fairness/memory";
import { toast } from "../ui/toast";
import { MatchClient } from "./matchClient";
import { isQuick, Pacer } from "./pacer";
import { onTurn, Race } from "./race";

export type LogEntry = Pick<Step, "seq" | "log">;

/** The numbers and lines of the steps before a page's first frame. */
export type EarlierLog = [seq: number, lines: string[]][];

/** The second half of a double tap must not land on the next decision. */
const DOUBLE_TAP = 350;

/** Follows a live match. It returns the frame on show, the log so far and a function that sends an action. */
export function useMatch(first: Frame, module: GameModule, earlier: EarlierLog = []) {
  const { id } = first;
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  const [resting, setResting] = useState(false);
  const [lines] = useState(() => new Map([...earlier, [first.seq, ownLog(first)]]));
  const [pacer] = useState(() => new Pacer(first, (frame) => module.linger?.(frame) ?? 0, redraw));
  const [race] = useState(() => new Race(first));

  useEffect(() => noteFrame(first), []);

  async function fetchLog() {
    const { results } = await api<Log>(`matches/${id}/log/`);
    for (const entry of results) lines.set(entry.seq, ownLog(entry));
    redraw();
  }

  // The log is fetched whenever it has a gap before a step.
  const followsGap = ({ seq }: Frame) => seq > 1 && !lines.has(seq - 1);
  const [gap, setGap] = useState(socket.connected && followsGap(first) ? first.seq : 0);
  const { latest_step_only: latestOnly } = pacer.shown;
  useRefetch(gap && !latestOnly ? fetchLog : null, { on: [] }, `${gap} ${latestOnly}`);

  function receive(frame: Frame) {
    if (followsGap(frame)) setGap(frame.seq);
    lines.set(frame.seq, ownLog(frame));
    noteFrame(frame);
    race.note(frame);
    pacer.push(frame);
  }

  function refused({ code, detail }: Refusal) {
    if (code === "stale_prompt" && race.lost) toast(race.lost);
    else toast(detail, "error");
  }

  const [connection] = useState(() => new MatchClient(id, { frame: receive, refused, change: redraw }));
  useEffect(() => () => connection.close(), []);
  const { shown } = pacer;
  const frame = useMemo(() => onTurn(shown), [shown]);

  function act(action: Tagged) {
    if (resting || connection.pending || shown.prompt === null) return;
    race.lost = undefined;
    connection.act(shown.prompt, action, shown.seat);
    pacer.skip();
    if (isQuick()) return;
    setResting(true);
    setTimeout(setResting, DOUBLE_TAP, false);
  }

  const log = useMemo(
    () =>
      [...lines]
        .filter(([seq, log]) => log.length && (latestOnly ? seq === frame.seq : seq <= frame.seq))
        .sort(([one], [other]) => one - other)
        .map(([seq, log]): LogEntry => ({ seq, log })),
    [frame.seq, lines.size],
  );

  return {
    frame,
    outOfTurn: frame === shown ? [] : shown.legal,
    log,
    act,
    race,
    pacer,
    trouble: connection.trouble,
    sent: connection.pending?.action,
    busy: resting || connection.pending !== null,
  };
}

export type Match = ReturnType<typeof useMatch>;
