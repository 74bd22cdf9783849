// The page's message bus. It carries what the socket receives, and what the page's modules tell each other.

import { useLayoutEffect, useRef } from "preact/hooks";
import type { Tagged } from "./protocol";

const listeners = new Set<(message: Tagged) => void>();

export function publish(message: Tagged): void {
  // A listener may add or remove others. Those that it adds do not get this message.
  for (const listener of [...listeners]) if (listeners.has(listener)) listener(message);
}

/** Listens for one type of message, until the returned function is called. */
export function listen<Message extends Tagged>(type: Message["type"], hear: (message: Message) => void) {
  const listener = (message: Tagged) => message.type === type && hear(message as Message);
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

/** Listens for one type of message for as long as the component is mounted. */
export function useMessage<Message extends Tagged>(type: Message["type"], hear: (message: Message) => void) {
  const current = useRef(hear);
  current.current = hear;
  // An ordinary effect could run after the socket's first messages.
  useLayoutEffect(() => listen<Message>(type, (message) => current.current(message)), [type]);
}
