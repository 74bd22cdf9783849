import { useEffect, useState } from "preact/hooks";
import { subscribe } from "../core/connection";
import { listen } from "../core/messages";
import type { Frame } from "../core/protocol";

const AFTER_A_REFUSAL = 2000;

/**
 * Has the night's socket carry this match too, and returns its latest frame once there is one.
 * `play` asks for the viewer's own hand, which a friends' table always sends.
 */
export function useWatchedTable(
  match: string | undefined,
  first?: Frame | null,
  play = false,
): Frame | undefined {
  const [latest, setLatest] = useState(first ?? undefined);
  useEffect(() => {
    if (!match) return;
    let retry: number | undefined;
    let watching = false;
    const watchTable = (id: string | null) => subscribe({ type: "watch_table", match: id, play });
    const listeners = [
      listen<Frame>("frame", (frame) => {
        if (frame.id !== match) return; // it is a last one from the table before
        watching = true;
        setLatest(frame);
      }),
      listen("connected", () => {
        watching = false;
      }),
      listen("error", () => {
        if (!watching) retry = setTimeout(watchTable, AFTER_A_REFUSAL, match);
      }),
    ];
    watchTable(match);
    return () => {
      for (const stopListening of listeners) stopListening();
      clearTimeout(retry);
      watchTable(null);
    };
  }, [match]);
  return latest?.id === match ? latest : undefined;
}
