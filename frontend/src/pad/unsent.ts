// The entries that this browser has yet to send. They are kept in storage, so they outlast a closed tab.

import type { Typed } from "../core/pad";

const KEY = "taproom.unsent";

export interface Queued extends Typed {
  /** The server recognises a repeat by this. */
  key: string;
}

export interface Queue {
  /** The scorecard's page. */
  url: string;
  /** The scorecard's `seq` on which the first entry builds. */
  seq: number;
  entries: Queued[];
}

/** If storage is blocked or full, the queues are kept here for as long as the page is open. */
let unstored: Record<string, Queue> | undefined;

/** Returns the queues by scorecard. They are read each time, since another tab may have changed them. */
export function unsent(): Record<string, Queue> {
  try {
    return unstored ?? JSON.parse(localStorage.getItem(KEY) ?? "{}");
  } catch {
    return {};
  }
}

export function storeQueue(card: string, queue: Queue): void {
  const { [card]: _replaced, ...others } = unsent();
  const all = queue.entries.length ? { ...others, [card]: queue } : others;
  try {
    localStorage.setItem(KEY, JSON.stringify(all));
    unstored = undefined;
  } catch {
    unstored = all;
  }
}
