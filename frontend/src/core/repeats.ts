// A write that repeats the last one carries the same Idempotency-Key, so the server does it only once.

/** After its answer, the same write is still the second half of a double tap for this long. */
const DOUBLE_TAP = 700;

let last: { write: string; key: string; until: number } | undefined;
let leaving = false;

// The back button may bring the page back to life.
addEventListener("pageshow", ({ persisted }) => {
  if (persisted) [last, leaving] = [undefined, false];
});

// crypto.randomUUID needs TLS, which a server on the pub's own network will not have.
const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

export function keyFor(write: string): string {
  if (last?.write !== write || (!leaving && performance.now() > last.until)) {
    last = { write, key: newKey(), until: Infinity };
  }
  return last.key;
}

export function noteAnswered(key: string): void {
  if (last?.key === key) last.until = performance.now() + DOUBLE_TAP;
}

/** On a slow link this page, and its buttons, stay for seconds while the next one loads. */
export function goTo(path: string): void {
  leaving = true;
  location.assign(path);
}
