// Who the viewer is and what needs them, from `GET calls/`. Another tab may change either at any time.

import { useEffect, useState } from "preact/hooks";
import { api } from "./api";
import { noteCallsAt, reconnect } from "./connection";
import { crowd } from "./crowd";
import { listen, publish } from "./messages";
import { page } from "./page";
import type { Calls, Tagged } from "./protocol";
import { keepFresh } from "./refetch";
import { synchronise, until } from "./serverTime";

// The server says "calls_changed" on each reconnection too. A hidden tab must still chime for a challenge.
const SIGNED_IN = { subject: "calls", on: ["calls_changed"], fallback: 5000, whileHidden: true };
// A visitor has no calls, so their page opens no socket for this.
const VISITOR = { on: ["calls_changed"] };
/** The calls are fetched this many milliseconds after one ends, when it has ended for the server too. */
const AFTER_THE_END = 500;
const A_DAY = 86400000;

const tabs = new BroadcastChannel("identity");

let latest = page.calls;
crowd.urgent = latest.queued;
let asked = 0;
let expiry: number | undefined;
let stopRefetching: (() => void) | undefined;

export const me = () => latest.me;

const callsChanged = () => publish({ type: "calls_changed" });

/** A match's socket treats a banned player as a spectator, so a ban changes who they are to it. */
const identityOf = ({ me, results }: Calls) =>
  [me?.username, results.some(({ kind }) => kind === "ban")].join();

async function load(): Promise<void> {
  const [number, sent] = [++asked, performance.now()];
  const calls = await api<Calls>("calls/");
  if (number !== asked) return;
  synchronise(calls.now, (sent + performance.now()) / 2);
  noteCallsAt(calls.now);
  show(calls);
}

/** Takes calls that came over the socket, unless a fetch has brought newer ones. */
function accept(calls: Calls): void {
  // A big screen's socket is a spectator's, so only a fetch may change who the viewer is.
  if (calls.me?.username !== latest.me?.username) callsChanged();
  else if (Date.parse(calls.now) >= Date.parse(latest.now)) {
    noteCallsAt(calls.now);
    show(calls);
  }
}

/** Fetches the calls now. If that fails, they are fetched again in the background. */
export const refresh = () => load().catch(callsChanged);

/** Shows the new viewer at once, after this page has made the visitor a guest or found them signed out. */
export function setViewer(viewer: Calls["me"], isNewGuest = false): void {
  asked++; // an answer that is on its way is older than this
  if (!isNewGuest) noteCallsAt(undefined); // a new guest has no calls, just as the visitor had none
  show({ ...latest, me: viewer });
  tabs.postMessage(viewer?.username ?? null);
}

function show(calls: Calls): void {
  const changed = identityOf(calls) !== identityOf(latest);
  latest = calls;
  crowd.urgent = calls.queued;
  if (changed) {
    reconnect();
    startRefetching();
  }
  refetchWhenACallEnds();
  publish({ type: "calls" });
}

function startRefetching(): void {
  stopRefetching?.();
  stopRefetching = keepFresh(load, { ...(latest.me ? SIGNED_IN : VISITOR), preloaded: true, accept });
}

function refetchWhenACallEnds(): void {
  clearTimeout(expiry);
  const waits = latest.results.flatMap((call) => (call.until ? until(call.until) + AFTER_THE_END : []));
  // A timer that is set much more than three weeks ahead would fire at once.
  if (waits.length) expiry = setTimeout(callsChanged, Math.min(A_DAY, ...waits));
}

function follow(): void {
  if (stopRefetching) return;
  startRefetching();
  refetchWhenACallEnds();
  listen<Tagged & Pick<Calls, "announcement">>("announcement", ({ announcement }) =>
    show({ ...latest, announcement }),
  );
  // No socket tells a visitor that they have signed in elsewhere, so the tabs tell each other.
  tabs.onmessage = ({ data }) => data !== (latest.me?.username ?? null) && callsChanged();
  tabs.postMessage(latest.me?.username ?? null);
  addEventListener("focus", () => latest.me || callsChanged());
  document.addEventListener("visibilitychange", () => latest.me || document.hidden || callsChanged());
  addEventListener("pageshow", ({ persisted }) => persisted && callsChanged());
}

/** Returns the viewer and their calls, and redraws the component whenever they have been fetched again. */
export function useCalls(): Calls {
  const [, setCalls] = useState(latest);
  follow(); // an effect could run after the socket's first message
  useEffect(() => {
    setCalls(latest);
    return listen("calls", () => setCalls(latest));
  }, []);
  return latest;
}
