// The page's one socket. Everything that it receives is published through core/messages.
//
// A table or a night chooses its address. Any other page connects to /ws/me/ while it watches a subject.

import { crowdDelay } from "./crowd";
import { listen, publish } from "./messages";
import { page } from "./page";
import { expand } from "./patches";
import type { Refusal, Tagged } from "./protocol";
import { type Loss, ReconnectingSocket } from "./socket";

/** This is published when the socket is lost. "connected" follows, and after the first time "reconnected". */
export interface Disconnected extends Loss {
  type: "disconnected";
}

const GIVE_UP_AFTER = 8000;

let ownPath: string | undefined;
let openPath: string | undefined;
let hasMissedMessages = false;
let mustReopen = false;
let updateIsDue = false;
let callsTimer: ReturnType<typeof setTimeout> | undefined;
/** The server's time when it read the page's calls. It is undefined if the page must fetch them anyway. */
let callsAt = page.partial ? undefined : page.calls.now;
/** One entry for each caller of `watch`, so a subject may be here twice. */
const subjects: string[] = [];
/** The server forgets these with the socket, so they are sent on each connection. They are kept by type. */
const subscriptions = new Map<string, Tagged>();

export const socket = new ReconnectingSocket({
  message(message, first) {
    if (message.type === "calls_changed" && crowdDelay()) publishLater(message);
    else publish(expand(message));
    // The calls say what has become of the viewer, who may only have signed up in another tab.
    if (message.type === "error" && endsSession(message as Tagged & Refusal))
      publish({ type: "calls_changed" });
    if (!first) return;
    for (const subscription of subscriptions.values()) socket.send(subscription);
    publish({ type: "connected" });
    if (hasMissedMessages) publish({ type: "reconnected" });
    hasMissedMessages = true;
  },
  lost(loss) {
    hasMissedMessages = true;
    publish({ type: "disconnected", ...loss } as Disconnected);
  },
});

/** Publishes it after the crowd's delay. Repeats meanwhile are dropped, since one fetch covers them. */
function publishLater(callsChanged: Tagged): void {
  if (callsTimer) return;
  callsTimer = setTimeout(() => {
    callsTimer = undefined;
    publish(callsChanged);
  }, crowdDelay());
}

export function noteCallsAt(time: string | undefined): void {
  callsAt = time;
}

export const endsSession = ({ code }: Refusal) => code === "signed_out" || code === "banned";

/** Waits until the page's components have all said what they need, so that it connects only once. */
function updateSoon(): void {
  if (updateIsDue) return;
  updateIsDue = true;
  setTimeout(() => {
    updateIsDue = false;
    const path = ownPath ?? (subjects.length ? "/ws/me/" : undefined);
    if (path !== openPath || mustReopen)
      socket.open(
        path && `${path}${path.includes("?") ? "&" : "?"}with=updates&with=compact`,
        callsAt ? `&calls_at=${Date.parse(callsAt)}` : "",
      );
    [openPath, mustReopen] = [path, false];
    subscribe({ type: "watch", subjects: [...new Set(subjects)] });
  }, 0);
}

/** Opens the socket afresh. The server takes a socket to be whoever the viewer was when it opened. */
export function reconnect(): void {
  mustReopen = true;
  updateSoon();
}

/** Makes this the address of the page's socket. */
export function connectTo(path: string): void {
  ownPath = path;
  updateSoon();
}

/** Sends a message now and on each later connection, in place of the last subscription of its type. */
export function subscribe<Message extends Tagged>(message: Message): void {
  subscriptions.set(message.type, message);
  socket.send(message);
}

/**
 * Makes a request over the socket, and resolves to the first message of this `type` that `answers` it. If the
 * socket is not up, fails or refuses, this resolves to `otherwise()`, so the request must be harmless to repeat.
 */
export function requestOr<Answer extends Tagged, Other>(
  request: Tagged & Record<string, unknown>,
  [type, answers]: [Answer["type"], (message: Answer) => boolean],
  otherwise: () => Promise<Other>,
): Promise<Answer | Other> {
  if (!socket.connected || mustReopen) return otherwise();
  return new Promise((resolve) => {
    function settle(result: Answer | Promise<Other>) {
      for (const stopListening of listeners) stopListening();
      clearTimeout(timer);
      resolve(result);
    }
    const giveUp = () => settle(otherwise());
    const timer = setTimeout(giveUp, GIVE_UP_AFTER);
    const listeners = [
      listen<Answer>(type, (message) => answers(message) && settle(message)),
      ...["error", "disconnected"].map((trouble) => listen(trouble, giveUp)),
    ];
    socket.send(request);
  });
}

/** Has the server send "changed" for this subject, until the returned function is called. */
export function watch(subject: string): () => void {
  subjects.push(subject);
  updateSoon();
  return () => {
    subjects.splice(subjects.indexOf(subject), 1);
    updateSoon();
  };
}
