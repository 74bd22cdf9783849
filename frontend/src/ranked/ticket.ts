// The visitor's place in the queue. Every page keeps it alive, so they can play a bot while they wait.

import { useEffect, useState } from "preact/hooks";
import { api } from "../core/api";
import { recall, remember } from "../core/preferences";

export interface Ticket {
  status: "idle" | "waiting" | "paired" | "playing";
  match: string | null;
  games: string[];
  waited: number | null;
  put_back: boolean;
  join_within: number | null;
  waiting: Record<string, number>;
  ban: { reason: string; until: string } | null;
}

const POLL = 1000;
const IDLE_POLL = 4000;

const listeners = new Set<(ticket: Ticket) => void>();
let latest: Ticket | undefined;
let asked = 0;
let timer: number | undefined;
let followed = false;

export const isQueued = (ticket?: Ticket) => ticket?.status === "waiting" || ticket?.status === "paired";

export async function askQueue(method: "GET" | "POST" | "DELETE", body?: object): Promise<void> {
  const number = ++asked;
  clearTimeout(timer);
  try {
    const ticket = await api<Ticket>("queue/", method, body);
    if (number !== asked) return; // overtaken by a click
    latest = ticket;
    remember("queued", isQueued(ticket));
    for (const listener of listeners) listener(ticket);
  } finally {
    const queued = recall("queued", false);
    if (number === asked && (queued || followed)) timer = setTimeout(poll, queued ? POLL : IDLE_POLL);
  }
}

/** A poll that fails is simply tried again. */
const poll = () => askQueue("GET").catch(() => {});

/** Unless `always`, the server is asked only while this browser is in the queue. */
export function useTicket(always = false): Ticket | undefined {
  const [ticket, setTicket] = useState(latest);
  useEffect(() => {
    listeners.add(setTicket);
    followed ||= always;
    if (!asked && (always || recall("queued", false))) poll();
    return () => void listeners.delete(setTicket);
  }, []);
  return ticket;
}
