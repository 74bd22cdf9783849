// A socket that reopens by itself, and notices when it has died in silence.

import type { Refusal, Tagged } from "./protocol";

const FIRST_RETRY = 300;
const LONGEST_RETRY = 5000;
// After this much quiet it is pinged, and it has this long to answer.
const QUIET = 10000;
const PATIENCE = 6000;

export abstract class ReconnectingSocket {
  /** From the first message that is not a refusal. */
  admitted = false;
  /** Attempts in a row that never got as far as opening. */
  protected unopened = 0;
  private socket: WebSocket | undefined;
  private retry = FIRST_RETRY;
  private timer: number | undefined;
  private wanted = false;
  private readonly discarded = new AbortController();

  constructor(private readonly path: string) {
    const { signal } = this.discarded;
    addEventListener("online", () => this.wanted && this.open(), { signal });
    addEventListener("offline", () => this.wanted && this.lose(), { signal });
    // A phone that has slept may hold a socket that the server gave up long ago.
    const wake = () => {
      if (document.hidden || !this.wanted) return;
      if (this.admitted) this.ask({ type: "ping" });
      else this.open();
    };
    document.addEventListener("visibilitychange", wake, { signal });
  }

  protected abstract hear(message: Tagged, first: boolean): void;

  /** `reason` is the server's, if it turned the socket away. */
  protected abstract lost(reason?: string): void;

  /** While this is true, only an answer shows that the socket lives. */
  protected get waiting(): boolean {
    return false;
  }

  open(): void {
    this.close();
    this.wanted = true;
    this.unopened++;
    this.socket = new WebSocket(location.origin.replace("http", "ws") + this.path);
    this.socket.onopen = () => {
      this.unopened = 0;
    };
    this.socket.onclose = () => this.lose();
    this.socket.onmessage = ({ data }) => this.receive(JSON.parse(data));
    this.after(PATIENCE * 2, () => this.lose());
  }

  close(): void {
    clearTimeout(this.timer);
    this.admitted = this.wanted = false;
    if (!this.socket) return;
    this.socket.onopen = this.socket.onmessage = this.socket.onclose = null;
    this.socket.close();
  }

  /** For good, on a page that stays. */
  discard(): void {
    this.close();
    this.discarded.abort();
  }

  protected ask(message: Tagged): void {
    this.socket?.send(JSON.stringify(message));
    this.after(PATIENCE, () => this.lose());
  }

  private receive(message: Tagged): void {
    const first = !this.admitted;
    if (first && message.type === "error") {
      this.lose((message as Tagged & Refusal).detail);
      return;
    }
    this.admitted = true;
    this.retry = FIRST_RETRY;
    this.hear(message, first);
    if (this.admitted && !this.waiting) this.after(QUIET, () => this.ask({ type: "ping" }));
  }

  private lose(reason?: string): void {
    this.close();
    this.wanted = true;
    this.after(this.retry * (0.75 + Math.random() / 2), () => this.open());
    this.retry = Math.min(this.retry * 2, LONGEST_RETRY);
    this.lost(reason);
  }

  private after(delay: number, action: () => void): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(action, delay);
  }
}
