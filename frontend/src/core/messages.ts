// Socket messages other than frames and refusals, for features to hear.

import { useEffect, useRef } from "preact/hooks";
import type { Tagged } from "./protocol";

const listeners = new Set<(message: Tagged) => void>();

export function publish(message: Tagged): void {
  for (const listener of listeners) listener(message);
}

/** Hears one type of message. "connected" comes whenever the socket opens: fetch what was missed. */
export function useMessage<Message extends Tagged>(type: Message["type"], hear: (message: Message) => void) {
  const current = useRef(hear);
  current.current = hear;
  useEffect(() => {
    const listener = (message: Tagged) => message.type === type && current.current(message as Message);
    listeners.add(listener);
    return () => void listeners.delete(listener);
  }, [type]);
}
