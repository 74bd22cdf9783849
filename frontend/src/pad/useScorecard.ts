// Keeps a scorecard up to date over the socket of its night.

import { useReducer, useRef } from "preact/hooks";
import { api } from "../core/api";
import { publish, useMessage } from "../core/messages";
import { useRefetch } from "../core/refetch";
import type { Scorecard } from "../core/wire";

const WITHOUT_A_SOCKET = 10000;

interface Changed {
  type: "scorecard_changed";
  id: string;
  seq: number;
  key: string;
}

/**
 * Follows the scorecard with this id, which must not change. It is fetched again when `version` changes.
 * `isOwn` says whether an entry is this page's, whose answer is on its way.
 */
export function useScorecard(
  id: string,
  first?: Scorecard,
  version?: unknown,
  isOwn?: (key: string) => boolean,
) {
  const latest = useRef(first);
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);

  /** Asks only for the entries that are new, unless `whole` is true. */
  async function request(ask: (query: string) => Promise<Scorecard>, whole = false): Promise<void> {
    const known = whole ? undefined : latest.current;
    const answer = await ask(known ? `?after=${known.seq}` : "");
    if (!known) latest.current = answer;
    else if (answer.seq >= (latest.current as Scorecard).seq)
      latest.current = { ...answer, rules: known.rules, log: [...known.log, ...answer.log] };
    redraw();
  }
  const load = (whole = false) => request((query) => api(`scorecards/${id}/${query}`), whole);

  useMessage<Changed>("scorecard_changed", (changed) => {
    if (changed.id === id && !isOwn?.(changed.key)) publish({ type: `scorecard ${id}` });
  });
  useRefetch(load, { on: ["connected", `scorecard ${id}`], fallback: WITHOUT_A_SOCKET }, version);
  return { latest, request, load, redraw };
}
