// Plays a match over the page's socket.
// An unanswered action is sent again after reconnecting. Its prompt keeps it from being played twice.

import { api } from "../core/api";
import { type Disconnected, endsSession, socket } from "../core/connection";
import { t } from "../core/language";
import { listen } from "../core/messages";
import type { Frame, Refusal, Tagged } from "../core/protocol";

export const LOST = t("Connection lost. Reconnecting…");
const BLOCKED = t(
  "The site answers, but WebSockets are not getting through. Try another network, or tell the host.",
);
/** After this many attempts that never opened, the client finds out whether plain requests work. */
const SUSPECT_AFTER = 3;

interface Handlers {
  frame(frame: Frame): void;
  refused(refusal: Refusal): void;
  change(): void;
}

type Pending = { prompt: number; action: Tagged; seat: number | null } | null;

export class MatchClient {
  /** Why the table is not live, or null while it is. */
  trouble: string | null = null;
  /** The action that the server has not yet answered. */
  pending: Pending = null;
  /** The number of failures in a row at which a plain request worked. One may be the server coming back. */
  private blocked = 0;
  private readonly listeners: (() => void)[];

  constructor(
    private readonly match: string,
    private readonly handlers: Handlers,
  ) {
    this.listeners = [
      listen<Frame>("frame", (frame) => {
        if (frame.id !== match) return; // a friends' table has moved on to its next game
        if (this.pending?.prompt !== frame.prompt) this.setPending(null);
        handlers.frame(frame);
        handlers.change();
      }),
      listen<Tagged & Refusal>("error", (refusal) => {
        this.setPending(null);
        if (!endsSession(refusal)) handlers.refused(refusal);
        handlers.change();
      }),
      listen("connected", () => {
        this.blocked = 0;
        this.setPending(this.pending);
        this.setTrouble(null);
      }),
      listen<Disconnected>("disconnected", ({ reason, unopened }) => {
        this.setTrouble(reason ?? (this.blocked > 1 ? BLOCKED : LOST));
        if (!reason && unopened >= SUSPECT_AFTER) this.tryPlainRequest();
      }),
    ];
  }

  close(): void {
    for (const stopListening of this.listeners) stopListening();
    if (this.pending) this.setPending(null);
  }

  act(prompt: number, action: Tagged, seat: number | null): void {
    this.setPending({ prompt, action, seat });
    this.handlers.change();
  }

  /** Remembers the action, if there is one, and sends it. */
  private setPending(pending: Pending): void {
    this.pending = pending;
    socket.awaitingAnswer = pending !== null;
    if (pending) socket.request({ type: "act", match: this.match, ...pending });
  }

  private async tryPlainRequest(): Promise<void> {
    const frame = await api<Frame>(`matches/${this.match}/`).catch(() => null);
    if (socket.connected) return;
    this.blocked = frame ? this.blocked + 1 : 0;
    if (frame) this.handlers.frame(frame);
    this.setTrouble(this.blocked > 1 ? BLOCKED : LOST);
  }

  private setTrouble(trouble: string | null): void {
    this.trouble = trouble;
    this.handlers.change();
  }
}
