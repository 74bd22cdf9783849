// The table's socket. It reopens by itself, and sends an unanswered action again: its prompt makes that safe.

import { publish } from "../core/messages";
import type { Frame, Tagged } from "../core/protocol";

const FIRST_RETRY = 300;
const LONGEST_RETRY = 5000;
// A socket can die without closing. After this much quiet it is pinged, and it has this long to answer.
const QUIET = 10000;
const PATIENCE = 6000;

const LOST = "Connection lost. Reconnecting…";

interface Handlers {
  frame(frame: Frame): void;
  refused(detail: string): void;
  change(): void;
}

export class Connection {
  /** Why the table is not live, or null while it is. */
  trouble: string | null = null;
  /** The action that the server has not yet answered. */
  pending: { prompt: number; action: Tagged } | null = null;
  private socket: WebSocket | undefined;
  private admitted = false;
  private retry = FIRST_RETRY;
  private timer: number | undefined;

  constructor(
    private readonly match: string,
    private readonly handlers: Handlers,
  ) {
    addEventListener("online", () => this.open());
    addEventListener("offline", () => this.lost());
    // A phone that has slept may hold a socket that the server gave up long ago.
    document.addEventListener("visibilitychange", () => {
      if (document.hidden) return;
      if (this.admitted) this.ask({ type: "ping" });
      else this.open();
    });
    this.open();
  }

  act(prompt: number, action: Tagged): void {
    this.pending = { prompt, action };
    if (this.admitted) this.ask({ type: "act", ...this.pending });
    this.handlers.change();
  }

  private after(delay: number, action: () => void): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(action, delay);
  }

  private ask(message: Tagged): void {
    this.socket?.send(JSON.stringify(message));
    this.after(PATIENCE, () => this.lost());
  }

  private drop(): void {
    this.admitted = false;
    if (!this.socket) return;
    this.socket.onmessage = this.socket.onclose = null;
    this.socket.close();
  }

  private open(): void {
    this.drop();
    this.socket = new WebSocket(`${location.origin.replace("http", "ws")}/ws/matches/${this.match}/`);
    this.socket.onclose = () => this.lost();
    this.socket.onmessage = ({ data }) => {
      this.hear(JSON.parse(data));
      this.handlers.change();
    };
    this.after(PATIENCE * 2, () => this.lost());
  }

  private hear(message: Tagged & { detail: string }): void {
    if (message.type === "frame") {
      this.receive(message as Tagged as Frame);
    } else if (message.type !== "error") {
      publish(message);
    } else if (this.admitted) {
      this.pending = null;
      this.handlers.refused(message.detail);
    } else {
      this.lost(message.detail);
    }
    if (this.admitted && !this.pending) this.after(QUIET, () => this.ask({ type: "ping" }));
  }

  private receive(frame: Frame): void {
    if (this.pending?.prompt !== frame.prompt) this.pending = null;
    this.handlers.frame(frame);
    if (this.admitted) return;
    this.admitted = true;
    this.trouble = null;
    this.retry = FIRST_RETRY;
    if (this.pending) this.ask({ type: "act", ...this.pending });
    publish({ type: "connected" });
  }

  private lost(trouble = LOST): void {
    this.drop();
    this.trouble = trouble;
    this.after(this.retry * (0.75 + Math.random() / 2), () => this.open());
    this.retry = Math.min(this.retry * 2, LONGEST_RETRY);
    this.handlers.change();
  }
}
