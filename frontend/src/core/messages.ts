// Socket messages other than frames and refusals, for features to hear.

import { useEffect, useRef } from "preact/hooks";
import type { Tagged } from "./protocol";

const listeners = new Set<(message: Tagged) => void>();

export function publish(message: Tagged): void {
  for (const listener of listeners) listener(message);
}

/** Hears one type of message until the result is called. */
export function listen<Message extends Tagged>(type: Message["type"], hear: (message: Message) => void) {
  const listener = (message: Tagged) => message.type === type && hear(message as Message);
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

/** "connected" comes whenever the table's socket opens: fetch what was missed. */
export function useMessage<Message extends Tagged>(type: Message["type"], hear: (message: Message) => void) {
  const current = useRef(hear);
  current.current = hear;
  useEffect(() => listen<Message>(type, (message) => current.current(message)), [type]);
}
