// Keeps a scorecard up to date over the socket of its night.

import { useReducer, useRef } from "preact/hooks";
import { api } from "../core/api";
import { socket } from "../core/connection";
import { publish, useMessage } from "../core/messages";
import { useRefetch } from "../core/refetch";
import type { Night, Scorecard } from "../core/wire";

const WITHOUT_A_SOCKET = 10000;

interface Changed {
  type: "scorecard_changed";
  id: string;
  seq: number;
  key: string;
}

/** No entry announces a change of names, or of who may make entries. This changes with those. */
const versionOf = ({ round, status, in_play, me, standings }: Night) =>
  JSON.stringify([round, status, in_play, me, standings.map(({ name }) => name).sort()]);

/**
 * Follows the night's scorecard with this id, which must not change.
 * `isOwn` says whether an entry is this page's, whose answer is on its way.
 */
export function useScorecard(night: Night, id: string, first?: Scorecard, isOwn?: (key: string) => boolean) {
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
  useRefetch(
    load,
    {
      on: ["connected", `scorecard ${id}`],
      fallback: WITHOUT_A_SOCKET,
      preloaded: !!first && !socket.connected,
    },
    versionOf(night),
  );
  return { latest, request, load, redraw };
}
