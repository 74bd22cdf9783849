// Keeps data that a page has fetched up to date, with no polling while the page's socket works.

import { useEffect, useRef } from "preact/hooks";
import { socket, watch } from "./connection";
import { isLeaving } from "./idempotency";
import { listen } from "./messages";
import type { Tagged } from "./protocol";

// These times are in milliseconds.
const FIRST_RETRY = 1000;
const LONGEST_RETRY = 15000;
const ANSWER_WITHIN = 5000;

export interface Freshness {
  /** The subject to watch on the socket, such as "tables". docs/api.md lists them. */
  subject?: string;
  /** The types of message that also call for a refetch. */
  on?: string[];
  /** The milliseconds between refetches while the socket is down. Without it there is no such timer. */
  fallback?: number;
  /** A hidden tab stops watching its subject and catches up when it is shown, unless this is true. */
  whileHidden?: boolean;
  /** The page came with the data, so the first fetch can wait for a change. */
  preloaded?: boolean;
  /** Takes the new data, if the socket's message brings it. There is then no fetch. */
  accept?(answer: never): void;
}

interface Changed extends Tagged {
  subject: string;
  answer?: unknown;
}

/** Asking again cannot mend a refusal, unless the refusal is a rate limit. */
const isWorthRetrying = ({ status = 0 }: { status?: number }) => status < 400 || status >= 429;

/** Calls `load` whenever its data may be stale, and again if it fails. The returned function stops that. */
export function keepFresh(load: () => Promise<unknown>, freshness: Freshness): () => void {
  const { subject, on = ["reconnected"], fallback, whileHidden, preloaded, accept } = freshness;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let unwatch: (() => void) | undefined;
  let [loading, again, stopped] = [false, false, false];
  /** The wait before the next attempt, or 0 if the last one succeeded. */
  let retry = 0;

  const isPaused = () => !!subject && document.hidden && !whileHidden;
  const isAboutToGo = () => !!subject && !whileHidden && isLeaving();

  /** Makes one request at a time, so that the busier the server is, the less often it is asked. */
  async function refetch(): Promise<void> {
    again = loading;
    if (loading || stopped || isPaused() || isAboutToGo()) return;
    loading = true;
    clearTimeout(timer);
    try {
      await new Promise((resolve, reject) => {
        timer = setTimeout(resolve, ANSWER_WITHIN);
        // A request that outlasts its wait may still fail, and must then be made again too.
        load().then(resolve, (error) => (loading ? reject(error) : failed(error)));
      });
      retry = 0;
    } catch (error) {
      failed(error as Error);
    }
    loading = false;
    if (again) refetch();
    else schedule();
  }

  function failed(error: object): void {
    retry = isWorthRetrying(error) ? Math.min(retry * 2 || FIRST_RETRY, LONGEST_RETRY) : 0;
    schedule();
  }

  function schedule(): void {
    if (loading) return;
    clearTimeout(timer);
    const wait = retry || (socket.connected ? undefined : fallback);
    timer = wait && !stopped ? setTimeout(refetch, wait) : undefined;
  }

  function watchUnlessPaused(): void {
    unwatch?.();
    unwatch = subject && !stopped && !isPaused() ? watch(subject) : undefined;
  }

  function onVisibilityChange(): void {
    watchUnlessPaused();
    if (subject && !document.hidden) refetch();
  }

  function onChanged(message: Changed): void {
    if (message.subject !== subject) return;
    // The answer of a request that is under way may be either older or newer.
    if (accept && message.answer && !loading) accept(message.answer as never);
    else refetch();
  }

  const listeners = [
    ...on.map((type) => listen(type, refetch)),
    listen("changed", onChanged),
    listen("connected", schedule),
    // Each failed attempt to connect says this again, which must not put the timer off.
    listen("disconnected", () => timer === undefined && schedule()),
  ];
  document.addEventListener("visibilitychange", onVisibilityChange);
  watchUnlessPaused();
  if (preloaded) schedule();
  else refetch();

  return () => {
    stopped = true;
    clearTimeout(timer);
    watchUnlessPaused();
    for (const stopListening of listeners) stopListening();
    document.removeEventListener("visibilitychange", onVisibilityChange);
  };
}

/** Runs `keepFresh` while `load` is given. It starts again, with a fetch, when `key` changes. */
export function useRefetch(load: (() => Promise<unknown>) | null, freshness: Freshness, key?: unknown): void {
  const latest = useRef(load);
  latest.current = load;
  useEffect(
    () => (load ? keepFresh(async () => latest.current?.(), freshness) : undefined),
    [!load, freshness.subject, key],
  );
}
