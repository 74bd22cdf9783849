// Who the viewer is and what needs them, as the server last said. Another tab may change either at any time.

import { useEffect, useState } from "preact/hooks";
import { api } from "./api";
import { listen, publish } from "./messages";
import { page } from "./page";
import type { Calls, Tagged } from "./protocol";
import { synchronise, until } from "./serverTime";
import { ReconnectingSocket } from "./socket";

// The socket's word can be lost, so the server is also asked now and then.
const WITH_A_SOCKET = 30000;
const WITHOUT_ONE = 5000;
const A_MOMENT = 500;

const tabs = new BroadcastChannel("identity");

let latest = page.calls;
let asked = 0;
let timer: number | undefined;
let socket: AccountSocket | undefined;

class AccountSocket extends ReconnectingSocket {
  private watchesQueue = false;

  watchQueue(): void {
    if (this.admitted && !this.watchesQueue) this.ask({ type: "watch_queue" });
    this.watchesQueue = true;
  }

  protected hear(message: Tagged, first: boolean): void {
    if (first && this.watchesQueue) this.ask({ type: "watch_queue" });
    if (message.type === "calls_changed") refreshInTurn();
    else publish(message);
  }

  protected lost(reason?: string): void {
    if (reason) refresh();
    else if (this.unopened <= 1) askLater();
  }
}

export const me = () => latest.me;

export async function refresh(): Promise<void> {
  const [number, sent] = [++asked, performance.now()];
  const calls = await api<Calls>("calls/").catch(() => null);
  if (number !== asked) return;
  if (calls) {
    const changed = calls.me?.username !== latest.me?.username;
    latest = calls;
    synchronise(calls.now, (sent + performance.now()) / 2);
    if (changed) identityChanged();
    publish({ type: "calls" });
  }
  askLater();
}

let inTurn: "idle" | "asking" | "again" = "idle";

/** One request at a time, so that the busier the server is, the less often it is asked. */
async function refreshInTurn(): Promise<void> {
  if (inTurn !== "idle") {
    inTurn = "again";
    return;
  }
  do {
    inTurn = "asking";
    await Promise.race([refresh(), new Promise((giveUp) => setTimeout(giveUp, WITHOUT_ONE))]);
  } while ((inTurn as string) === "again");
  inTurn = "idle";
}

/** This page has just made the visitor a guest, or changed their nickname. */
export function setViewer(viewer: Calls["me"]): void {
  const changed = viewer?.username !== latest.me?.username;
  asked++; // an answer that is on its way is older than this
  latest = { ...latest, me: viewer };
  if (changed) identityChanged();
  publish({ type: "calls" });
  tabs.postMessage(viewer?.username ?? null);
  askLater();
}

function identityChanged(): void {
  if (latest.me) socket?.open();
  else socket?.close();
  publish({ type: "identity_changed" });
}

function askLater(): void {
  clearTimeout(timer);
  if (!latest.me) return;
  const endings = latest.results.flatMap((call) => (call.until ? until(call.until) + A_MOMENT : []));
  timer = setTimeout(refresh, Math.min(socket?.admitted ? WITH_A_SOCKET : WITHOUT_ONE, ...endings));
}

function follow(): void {
  if (socket) return;
  socket = new AccountSocket("/ws/me/");
  if (latest.me) socket.open();
  askLater();
  listen("calls_changed", refresh);
  listen<Tagged & Pick<Calls, "announcement">>("announcement", ({ announcement }) => {
    latest = { ...latest, announcement };
    publish({ type: "calls" });
  });
  // It may have been taken down while the table's socket was away.
  listen("connected", () => latest.announcement && !latest.me && refresh());
  document.addEventListener("visibilitychange", () => document.hidden || refresh());
  addEventListener("focus", () => latest.me || refresh());
  // A visitor has no socket on which to hear of a new self, so the tabs tell each other.
  tabs.onmessage = ({ data }) => data !== (latest.me?.username ?? null) && refresh();
  tabs.postMessage(latest.me?.username ?? null);
  addEventListener("pageshow", ({ persisted }) => persisted && refresh());
}

/** From now on, "queue_sizes" is published whenever the numbers who wait have changed. */
export function watchQueue(): void {
  follow();
  socket?.watchQueue();
}

export function useCalls(): Calls {
  const [, setCalls] = useState(latest);
  useEffect(() => {
    follow();
    setCalls(latest);
    return listen("calls", () => setCalls(latest));
  }, []);
  return latest;
}
