// The table's socket. It sends an unanswered action again after reopening: its prompt makes that safe.

import { api } from "../core/api";
import { t } from "../core/language";
import { listen, publish } from "../core/messages";
import type { Frame, Refusal, Tagged } from "../core/protocol";
import { ReconnectingSocket } from "../core/socket";

export const LOST = t("Connection lost. Reconnecting…");
const BLOCKED = t(
  "The site answers, but WebSockets are not getting through. Try another network, or tell the host.",
);
const SUSPECT_AFTER = 3;

interface Handlers {
  frame(frame: Frame): void;
  refused(detail: string): void;
  change(): void;
}

export class MatchClient extends ReconnectingSocket {
  /** Why the table is not live, or null while it is. */
  trouble: string | null = null;
  /** The action that the server has not yet answered. */
  pending: { prompt: number; action: Tagged } | null = null;
  /** Failures in a row at which plain requests worked. One may just be the server coming back. */
  private blocked = 0;

  constructor(
    private readonly match: string,
    private readonly handlers: Handlers,
  ) {
    super(`/ws/matches/${match}/`);
    // A socket is whoever opened it.
    listen("identity_changed", () => this.open());
    this.open();
  }

  act(prompt: number, action: Tagged): void {
    this.pending = { prompt, action };
    if (this.admitted) this.ask({ type: "act", ...this.pending });
    this.handlers.change();
  }

  protected override get waiting(): boolean {
    return this.pending !== null;
  }

  protected hear(message: Tagged, first: boolean): void {
    if (message.type === "frame") {
      const frame = message as Frame;
      if (this.pending?.prompt !== frame.prompt) this.pending = null;
      this.handlers.frame(frame);
    } else if (message.type === "error") {
      const refusal = message as Tagged & Refusal;
      this.pending = null;
      // The calls say what has become of the viewer, who may only have signed up in another tab.
      if (refusal.code === "signed_out" || refusal.code === "banned") publish({ type: "calls_changed" });
      else this.handlers.refused(refusal.detail);
    } else {
      publish(message);
    }
    if (first) {
      [this.trouble, this.blocked] = [null, 0];
      if (this.pending) this.ask({ type: "act", ...this.pending });
      publish({ type: "connected" });
    }
    this.handlers.change();
  }

  protected lost(reason?: string): void {
    this.say(reason ?? (this.blocked > 1 ? BLOCKED : LOST));
    if (!reason && this.unopened >= SUSPECT_AFTER) this.tryPlainRequest();
  }

  private async tryPlainRequest(): Promise<void> {
    const frame = await api<Frame>(`matches/${this.match}/`).catch(() => null);
    if (this.admitted) return;
    this.blocked = frame ? this.blocked + 1 : 0;
    if (frame) this.handlers.frame(frame);
    this.say(this.blocked > 1 ? BLOCKED : LOST);
  }

  private say(trouble: string): void {
    this.trouble = trouble;
    this.handlers.change();
  }
}
