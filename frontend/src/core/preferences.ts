// Small choices that this browser remembers. If storage is blocked, they last as long as the page.

import { useState } from "preact/hooks";
import { publish, useMessage } from "./messages";

const A_YEAR = 365 * 86400;

const chosen = new Map<string, unknown>();

export function recall<Value>(key: string, fallback: Value): Value {
  if (chosen.has(key)) return chosen.get(key) as Value;
  try {
    return JSON.parse(localStorage.getItem(`taproom.${key}`) ?? "null") ?? fallback;
  } catch {
    return fallback;
  }
}

export function remember(key: string, value: unknown): void {
  chosen.set(key, value);
  try {
    localStorage.setItem(`taproom.${key}`, JSON.stringify(value));
  } catch {}
}

/** Stores a choice that the server must know when it draws a page. */
export function rememberInCookie(name: string, value: string): void {
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs TLS, which a LAN lacks
  document.cookie = `${name}=${value}; path=/; max-age=${A_YEAR}; samesite=lax`;
}

/** Returns a choice and its setter. Every component that uses the same key sees a change at once. */
export function usePreference<Value>(key: string, fallback: Value): [Value, (value: Value) => void] {
  const [, redraw] = useState<object>();
  useMessage(`preference ${key}`, redraw);
  return [
    recall(key, fallback),
    (next) => {
      remember(key, next);
      publish({ type: `preference ${key}` });
    },
  ];
}
