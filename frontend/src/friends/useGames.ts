import { useEffect, useRef, useState } from "preact/hooks";
import { addOns } from "../core/addOns";
import { loadedGames } from "../core/games";
import { loadBundle } from "../core/prefetch";
import { type Frame, isOver, ownSeats } from "../core/protocol";
import { useWatchedTable } from "../nights/useWatchedTable";
import type { Table, TableProps } from "./table";

const bundleOf = (game: string) => `game-${game}`;

/**
 * Loads every game once the page is drawn, or the pad instead while a real game is chosen. Returns whether
 * `game` is there.
 */
export function useLoaded({ table, games }: TableProps, game: string | undefined, real: boolean): boolean {
  const [failed, setFailed] = useState<string[]>([]);
  const [, redraw] = useState<object>();
  const started = useRef(new Set<string>()).current;
  const forReal = real || table.friends.next.real;
  useEffect(() => {
    function load(name: string) {
      if (started.has(name)) return;
      started.add(name);
      loadBundle(name).then(
        () => redraw({}),
        () => setFailed((others) => [...others, name]),
      );
    }
    if (forReal && !addOns.ScorePad) load("pad");
    for (const { key } of games) if ((!forReal || key === game) && !loadedGames[key]) load(bundleOf(key));
  }, [forReal, game]);
  // A browser does not fetch a module again that has failed once. The page comes with the game being played.
  const wanted = real ? "pad" : game && bundleOf(game);
  useEffect(() => {
    if (wanted && failed.includes(wanted)) location.reload();
  }, [wanted, failed]);
  return !!game && !!loadedGames[game];
}

/**
 * Follows the table from game to game. `dealt` is the latest frame of the game to show, which stays after its
 * end. `open` is the next game's frame, while its countdown runs.
 */
export function useGames(table: Table, here: boolean, first?: Frame | null) {
  const watching = here && !table.seats[0]?.real;
  const latest = useWatchedTable(watching ? table.tables[0] : undefined, first);
  const dealt = useRef<Frame | undefined>(undefined);
  // A game that was over before the viewer came is no news to them.
  const concerns =
    latest && (!isOver(latest) || ownSeats(latest).length > 0 || latest.id === dealt.current?.id);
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
