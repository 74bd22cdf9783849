// A stand-in for WebSocket, with which a test plays the server.

import type { Tagged } from "../../../../frontend/src/core/protocol";

export class FakeSocket {
  /** Every socket that has been made, oldest first. */
  static all: FakeSocket[] = [];
  sent: Tagged[] = [];
  closed = false;
  onopen?: (() => void) | null;
  onclose?: (() => void) | null;
  onmessage?: ((event: { data: string }) => void) | null;

  constructor(readonly url: string) {
    FakeSocket.all.push(this);
  }

  static get last(): FakeSocket {
    return FakeSocket.all.at(-1) as FakeSocket;
  }

  send(text: string): void {
    this.sent.push(JSON.parse(text));
  }

  close(): void {
    this.closed = true;
  }

  /** Delivers a message from the server, which also opens the socket. */
  receive<Message extends Tagged>(message: Message): void {
    this.onopen?.();
    this.onmessage?.({ data: JSON.stringify(message) });
  }

  /** Closes the socket from the server's side. */
  drop(): void {
    this.onclose?.();
  }
}

Object.assign(globalThis, { WebSocket: FakeSocket });
