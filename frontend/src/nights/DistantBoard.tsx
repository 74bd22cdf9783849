// A live table on a screen that is read across a room.

import { useEffect, useReducer, useState } from "preact/hooks";
import { moduleOf } from "../core/games";
import { listen } from "../core/messages";
import type { Frame, GameInfo } from "../core/protocol";
import { Board } from "../table/Board";
import { readOnlyTable } from "../table/LiveTable";
import { Pacer } from "../table/pacer";
import { whoseTurn } from "../table/phrases";

/** Paces the frames of a match that the page's socket is carrying. */
export function usePacer(first: Frame): Pacer {
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  const [[pacer, stopListening]] = useState(() => {
    const paced = new Pacer(first, (step) => moduleOf(first.game).linger?.(step) ?? 0, redraw);
    return [paced, listen<Frame>("frame", (frame) => frame.id === first.id && paced.push(frame))] as const;
  });
  useEffect(() => stopListening, []);
  return pacer;
}

/** `frame` is the one that the pacer shows, with the names that this screen uses. */
export function DistantBoard({ frame, game, pacer }: { frame: Frame; game: GameInfo; pacer: Pacer }) {
  const table = readOnlyTable(frame, game, pacer);
  return (
    <Board
      {...{ frame, table }}
      module={moduleOf(game.key)}
      log={pacer.recent.filter(({ log }) => log.length)}
      forfeits={frame.forfeits}
      clock={frame.deadline ? { deadline: frame.deadline, seconds: frame.clock } : undefined}
      headline={whoseTurn(table)}
      inert
      distant
    />
  );
}
