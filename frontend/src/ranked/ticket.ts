// The visitor's place in the queue. The account's socket keeps it alive on every page, and says when to ask.

import { useEffect, useReducer, useState } from "preact/hooks";
import { type ApiError, api } from "../core/api";
import { useCalls } from "../core/me";
import type { Calls } from "../core/protocol";
import type { QueueState as Ticket } from "../core/wire";

export type { Ticket };

const AFTER_FAILURE = 2000;

const listeners = new Set<(ticket?: Ticket) => void>();
let latest: Ticket | undefined;
let answeredAt = 0;
let asked = 0;
/** The last calls that led to a look, as several components hear of each. */
let seen: Calls | undefined;

export const isQueued = (ticket?: Ticket) => ticket?.status === "waiting" || ticket?.status === "paired";

function show(ticket?: Ticket): void {
  [latest, answeredAt] = [ticket, performance.now()];
  for (const listener of listeners) listener(ticket);
}

export async function askQueue(method: "GET" | "POST" | "DELETE", body?: object): Promise<void> {
  const number = ++asked;
  const ticket = await api<Ticket>("queue/", method, body);
  // A look may be overtaken by a click, or by another look.
  if (number === asked) show(ticket);
}

/** One that fails is tried again, unless the viewer has been signed out or banned. */
function look(): void {
  const number = asked + 1;
  askQueue("GET").catch(({ status }: ApiError) => {
    if (status === 401 || status === 403) show(undefined);
    else setTimeout(() => number === asked && look(), AFTER_FAILURE);
  });
}

/** Unless `always`, the server is asked only while the account is in the queue, on whichever device it joined. */
export function useTicket(always = false): Ticket | undefined {
  const [ticket, setTicket] = useState(latest);
  const calls = useCalls();
  useEffect(() => {
    listeners.add(setTicket);
    return () => void listeners.delete(setTicket);
  }, []);
  useEffect(() => {
    if (calls === seen || !(always || calls.queued || isQueued(latest))) return;
    seen = calls;
    look();
  }, [calls]);
  return ticket;
}

/** Whole seconds since the ticket was fetched, kept up to date. */
export function useTicketAge(): number {
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  useEffect(() => {
    const timer = setInterval(redraw, 250);
    return () => clearInterval(timer);
  }, []);
  return Math.floor((performance.now() - answeredAt) / 1000);
}
