// The visitor's place in the queue. Every page keeps it alive, so they can play a bot while they wait.

import { useEffect, useState } from "preact/hooks";
import { type ApiError, api } from "../core/api";
import { useCalls } from "../core/me";
import type { Calls } from "../core/protocol";
import type { QueueState as Ticket } from "../core/wire";

export type { Ticket };

const POLL = 1000;
const IDLE_POLL = 4000;

const listeners = new Set<(ticket?: Ticket) => void>();
let latest: Ticket | undefined;
let asked = 0;
let timer: number | undefined;
let followed = false;
/** The last calls that led to a poll, as several components hear of each. */
let seen: Calls | undefined;

export const isQueued = (ticket?: Ticket) => ticket?.status === "waiting" || ticket?.status === "paired";

function show(ticket?: Ticket): void {
  latest = ticket;
  for (const listener of listeners) listener(ticket);
}

export async function askQueue(method: "GET" | "POST" | "DELETE", body?: object): Promise<void> {
  const number = ++asked;
  clearTimeout(timer);
  try {
    const ticket = await api<Ticket>("queue/", method, body);
    // A poll may be overtaken by a click, or by another poll.
    if (number === asked) show(ticket);
  } finally {
    if (number === asked && (isQueued(latest) || followed)) {
      timer = setTimeout(poll, isQueued(latest) ? POLL : IDLE_POLL);
    }
  }
}

/** A poll that fails is simply tried again, unless the viewer has been signed out or banned. */
const poll = () =>
  askQueue("GET").catch(({ status }: ApiError) => {
    if (status !== 401 && status !== 403) return;
    clearTimeout(timer);
    show(undefined);
  });

/** Unless `always`, the server is asked only while the account is in the queue, on whichever device it joined. */
export function useTicket(always = false): Ticket | undefined {
  const [ticket, setTicket] = useState(latest);
  const calls = useCalls();
  useEffect(() => {
    listeners.add(setTicket);
    followed ||= always;
    return () => void listeners.delete(setTicket);
  }, []);
  useEffect(() => {
    if (calls === seen || !(always || calls.queued)) return;
    seen = calls;
    poll();
  }, [calls]);
  return ticket;
}
