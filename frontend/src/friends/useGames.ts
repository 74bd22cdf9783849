import { useEffect, useRef, useState } from "preact/hooks";
import { loadedGames } from "../core/games";
import { loadGame } from "../core/prefetch";
import { type Frame, isOver } from "../core/protocol";
import { useWatchedTable } from "../nights/useWatchedTable";
import type { Table, TableProps } from "./table";

/** Loads every game once the page is drawn, and returns whether this one is there. */
export function useLoaded({ games }: TableProps, wanted: string | undefined): boolean {
  const [failed, setFailed] = useState<string[]>([]);
  const [, redraw] = useState<object>();
  useEffect(() => {
    for (const { key } of games.filter(({ key }) => !loadedGames[key]))
      loadGame(key).then(
        () => redraw({}),
        () => setFailed((others) => [...others, key]),
      );
  }, []);
  // A browser does not fetch a module again that has failed once. The page comes with the game being played.
  useEffect(() => {
    if (wanted && failed.includes(wanted)) location.reload();
  }, [wanted, failed]);
  return !!wanted && !!loadedGames[wanted];
}

/**
 * Follows the table from game to game. `dealt` is the latest frame of the game to show, which stays after its
 * end. `open` is the next game's frame, while its countdown runs.
 */
export function useGames(table: Table, watching: boolean, first?: Frame | null) {
  const latest = useWatchedTable(watching ? table.tables[0] : undefined, first);
  const dealt = useRef<Frame | undefined>(undefined);
  // A game that was over before the viewer came is no news to them.
  const concerns = latest && (!isOver(latest) || latest.seat !== null || latest.id === dealt.current?.id);
  if (latest?.seq && concerns) dealt.current = latest;
  // After a lost connection, the table may have gone on without showing how the last game ended.
  if (
    !watching ||
    (latest && dealt.current && latest !== dealt.current && (latest.seq || !isOver(dealt.current)))
  )
    dealt.current = undefined;
  return { dealt: dealt.current, open: latest?.status === "open" ? latest : undefined };
}

/** Returns the chair that wears the mark. It moves only once the end of the game is on show. */
export function useMarked({ friends }: Table, ended: boolean): number | null {
  const marked = useRef(friends.marked);
  if (ended) marked.current = friends.marked;
  return marked.current;
}
