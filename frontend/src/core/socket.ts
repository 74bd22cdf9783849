// A WebSocket that reconnects by itself, and notices when it has died in silence.

import type { Refusal, Tagged } from "./protocol";

// These times are in milliseconds.
const FIRST_RETRY = 300;
const LONGEST_RETRY = 5000;
const PING_AFTER = 10000;
const ANSWER_WITHIN = 6000;

export interface Loss {
  /** The server's reason, if it refused the socket. */
  reason?: string;
  /** The number of attempts in a row that never got as far as opening. */
  unopened: number;
}

interface Handlers {
  /** `first` is true for the first message after each connection. */
  message(message: Tagged, first: boolean): void;
  lost(loss: Loss): void;
}

export class ReconnectingSocket {
  /** This is true from the server's first message on, unless that message is a refusal. */
  connected = false;
  /** While this is true, other messages do not count as the answer to the last `request`. */
  awaitingAnswer = false;
  private path: string | undefined;
  private socket: WebSocket | undefined;
  private unopened = 0;
  private retry = FIRST_RETRY;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly handlers: Handlers) {
    addEventListener("online", () => this.connect());
    addEventListener("offline", () => this.path && this.lose());
    // A phone that has slept may hold a socket that the server gave up long ago.
    document.addEventListener("visibilitychange", () => {
      if (document.hidden) return;
      if (this.connected) this.request({ type: "ping" });
      else this.connect();
    });
  }

  /**
   * Connects to this path in place of any other, and stays connected. Without a path, it disconnects.
   * `once` is added to the path for the first attempt only.
   */
  open(path: string | undefined, once = ""): void {
    this.path = path;
    this.disconnect();
    this.connect(once);
  }

  /** Sends a message that gets no answer. Nothing is sent or kept while the socket is down. */
  send(message: Tagged): void {
    if (this.connected) this.socket?.send(JSON.stringify(message));
  }

  /** Sends a message, and reconnects if the server does not answer soon. */
  request<Message extends Tagged>(message: Message): void {
    if (!this.connected) return;
    this.send(message);
    this.after(ANSWER_WITHIN, () => this.lose());
  }

  private connect(extra = ""): void {
    if (!this.path) return;
    this.disconnect();
    this.unopened++;
    this.socket = new WebSocket(location.origin.replace("http", "ws") + this.path + extra);
    this.socket.onopen = () => {
      this.unopened = 0;
    };
    this.socket.onclose = () => this.lose();
    this.socket.onmessage = ({ data }) => this.receive(JSON.parse(data));
    this.after(ANSWER_WITHIN * 2, () => this.lose());
  }

  private disconnect(): void {
    clearTimeout(this.timer);
    this.connected = false;
    if (!this.socket) return;
    this.socket.onopen = this.socket.onmessage = this.socket.onclose = null;
    this.socket.close();
  }

  private receive(message: Tagged): void {
    const first = !this.connected;
    if (first && message.type === "error") {
      this.lose((message as Tagged & Refusal).detail);
      return;
    }
    this.connected = true;
    this.retry = FIRST_RETRY;
    this.handlers.message(message, first);
    if (this.connected && !this.awaitingAnswer) this.after(PING_AFTER, () => this.request({ type: "ping" }));
  }

  private lose(reason?: string): void {
    this.disconnect();
    this.after(this.retry * (0.75 + Math.random() / 2), () => this.connect());
    this.retry = Math.min(this.retry * 2, LONGEST_RETRY);
    this.handlers.lost({ reason, unopened: this.unopened });
  }

  private after(delay: number, action: () => void): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(action, delay);
  }
}
