// A write that repeats the last one carries the same Idempotency-Key, so the server does it only once.

/** For this many milliseconds after its answer, a repeat of a write counts as a double tap. */
const DOUBLE_TAP = 700;

let last: { write: string; key: string; until: number } | undefined;
let destination: string | undefined;

// The back button may restore this page from the browser's cache.
addEventListener("pageshow", ({ persisted }) => {
  if (persisted) last = destination = undefined;
});

// crypto.randomUUID needs TLS, which a server on the pub's own network will not have.
export const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

export function keyFor(write: string): string {
  if (last?.write !== write || (!isLeaving() && performance.now() > last.until)) {
    last = { write, key: newKey(), until: Infinity };
  }
  return last.key;
}

export function noteAnswered(key: string): void {
  if (last?.key === key) last.until = performance.now() + DOUBLE_TAP;
}

/** Returns whether another page is being loaded. A second `goTo` would cancel that. */
export const isLeaving = () => destination !== undefined;

export const isLeavingFor = (path: string) => destination === path;

/** Says that this page is about to make way for that one, or with no path that it has done so. */
export function noteLeavingFor(path: string | undefined): void {
  destination = path;
}

/** Loads another page. On a slow link this page's buttons stay for seconds, so the last key stays in use. */
export function goTo(path: string): void {
  destination = path;
  location.assign(path);
}
