// A night's page shows the viewer's table in its own place, over its own socket.

import { useEffect, useState } from "preact/hooks";
import { prefetchGame } from "../core/prefetch";
import { type GameInfo, gameOf } from "../core/protocol";
import type { Night } from "../core/wire";
import { showInPlace } from "../table/inPlace";
import { useVisible } from "../ui/useVisible";
import { dueTable, hasReached, useGoTo } from "./goToTable";
import { useWatchedTable } from "./useWatchedTable";

/** Takes the viewer to each table at which they are seated. Returns whether one is on show. */
export function useOwnTable(night: Night, games: GameInfo[]): boolean {
  const own = dueTable(night);
  useGoTo(night, own?.real ? own : undefined);

  const due = own?.real ? undefined : own;
  const visible = useVisible();
  const [table, setTable] = useState<typeof due>();
  useEffect(() => {
    if (due && visible && !hasReached(due.match)) setTable(due);
  }, [due?.match, visible]);

  const frame = useWatchedTable(table?.match, null, true);
  useEffect(() => {
    if (!frame || !table) return;
    showInPlace(frame, gameOf(games, frame.game), {
      island: "night",
      context: { name: night.name, url: `/n/${night.id}/`, table: table.number, over: false },
      // The next round's table may be on its way already.
      onReturn: () => setTable((now) => (now?.match === frame.id ? undefined : now)),
    });
  }, [frame?.id]);

  const next = night.rounds[night.round];
  const wanted = night.me?.state === "in" && next && !next.real ? next.game : undefined;
  useEffect(() => void (wanted && prefetchGame(wanted)), [wanted]);
  return !!frame;
}
