import { useEffect, useRef, useState } from "preact/hooks";
import { type ApiError, api, plainPost } from "../core/api";
import { me } from "../core/me";
import { page } from "../core/page";
import type { Level, Tagged } from "../core/protocol";
import { asUserOrGuest } from "../core/session";
import type { FirstAnswer, Puzzle, PuzzleVerdict } from "../core/wire";
import { useHash } from "../ui/useHash";

interface State {
  puzzle?: Puzzle;
  verdict?: PuzzleVerdict;
  error?: ApiError;
  retry?(): void;
}

/** Loads today's puzzle, or a series of one difficulty. The address names the puzzle, so it can be shared. */
export function usePuzzle(game: string, daily: boolean, difficulty: Level) {
  const [state, setState] = useState<State>({});
  const latest = useRef<Promise<Puzzle> | undefined>(undefined);
  const ahead = useRef<{ path: string; puzzle: Promise<Puzzle> } | undefined>(undefined);
  const pathAfter = (id = "", level = difficulty) =>
    daily ? `puzzles/daily/${game}/` : `puzzles/next/${game}/?difficulty=${level}${id && `&after=${id}`}`;

  async function load(path: string) {
    const coming = ahead.current?.path === path ? ahead.current.puzzle : api<Puzzle>(path);
    [latest.current, ahead.current] = [coming, undefined];
    setState({});
    try {
      const puzzle = await coming;
      const first = me() ? await api<FirstAnswer>(`puzzles/${puzzle.id}/answer/`) : undefined;
      if (latest.current !== coming) return;
      if (puzzle.game !== game) return location.replace(`/puzzles/${puzzle.game}/#${puzzle.id}`);
      setState({ puzzle, verdict: first?.verdict ?? undefined });
      if (daily) return;
      history.replaceState(null, "", `#${puzzle.id}`);
      // The server may have to search for the next puzzle, which takes about as long as solving this one.
      const path = pathAfter(puzzle.id, puzzle.difficulty);
      ahead.current = { path, puzzle: api<Puzzle>(path) };
      ahead.current.puzzle.catch(() => {
        ahead.current = undefined;
      });
    } catch (error) {
      if (latest.current === coming) setState({ error: error as ApiError, retry: () => load(path) });
    }
  }

  const hash = useHash();
  const named = daily ? undefined : hash.text.match(/^\w+$/)?.[0];
  useEffect(() => void load(named ? `puzzles/${named}/` : pathAfter()), [daily || hash]);

  const { puzzle } = state;
  function answer(action: Tagged) {
    const send = () =>
      plainPost<PuzzleVerdict>(`puzzles/${puzzle?.id}/answer/`, { action }).then((verdict) =>
        setState((now) => (now.puzzle === puzzle ? { puzzle, verdict } : now)),
      );
    return me() || page.site.guests ? asUserOrGuest(send) : send();
  }

  return { ...state, answer, next: (level = puzzle?.difficulty) => load(pathAfter(puzzle?.id, level)) };
}
