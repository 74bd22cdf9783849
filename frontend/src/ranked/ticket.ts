// The viewer's ticket in the ranked queue. The page's socket keeps it alive, on whichever page they are.

import { useEffect, useReducer, useState } from "preact/hooks";
import { type ApiError, api } from "../core/api";
import { useCalls } from "../core/me";
import { listen, publish } from "../core/messages";
import { useRefetch } from "../core/refetch";
import type { QueueState as Ticket } from "../core/wire";

export type { Ticket };

let latest: Ticket | undefined;
let answeredAt = 0;
let asked = 0;

export const onQueuePage = !!document.querySelector('[data-island="queue"]');

export const isQueued = (ticket?: Ticket) => ticket?.status === "waiting" || ticket?.status === "paired";

function show(ticket?: Ticket): void {
  [latest, answeredAt] = [ticket, performance.now()];
  publish({ type: "ticket" });
}

export async function askQueue(method: "GET" | "POST" | "DELETE", body?: object): Promise<void> {
  const number = ++asked;
  const ticket = await api<Ticket>("queue/", method, body);
  // A newer request may have been answered first.
  if (number === asked) show(ticket);
}

async function load(): Promise<void> {
  try {
    await askQueue("GET");
  } catch (error) {
    if ((error as ApiError).status === 403) show(undefined); // the viewer has been banned
    throw error;
  }
}

export function useTicket(): Ticket | undefined {
  const [ticket, setTicket] = useState(latest);
  useEffect(() => {
    setTicket(latest);
    return listen("ticket", () => setTicket(latest));
  }, []);
  return useCalls().me ? ticket : undefined;
}

/**
 * Returns the ticket, and fetches it whenever the calls have been fetched. One component on a page does this.
 * Except on the queue's own page, it asks only while the account is in the queue, from whichever device.
 */
export function useFreshTicket(): Ticket | undefined {
  const [ticket, { me, queued }] = [useTicket(), useCalls()];
  useRefetch(me && (onQueuePage || queued || isQueued(ticket)) ? load : null, { on: ["calls"] });
  return ticket;
}

/** Returns the whole seconds since the ticket was fetched, and redraws the component as they pass. */
export function useTicketAge(): number {
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  useEffect(() => {
    const timer = setInterval(redraw, 250);
    return () => clearInterval(timer);
  }, []);
  return Math.floor((performance.now() - answeredAt) / 1000);
}
