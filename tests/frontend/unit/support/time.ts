// A clock that moves only when a test moves it.

import { afterEach, beforeEach, mock } from "node:test";

let now = 0;

/** Replaces `setTimeout` and `performance.now` in every test of the file. */
export function useFakeTime(): void {
  beforeEach(() => {
    mock.timers.enable({ apis: ["setTimeout"] });
    mock.method(performance, "now", () => now);
  });
  afterEach(() => mock.reset());
}

/** Moves one millisecond at a time, so that a timer which another timer sets runs when it is due. */
export function advance(milliseconds: number): void {
  for (let passed = 0; passed < milliseconds; passed++) {
    now++;
    mock.timers.tick(1);
  }
}

export function setHidden(hidden: boolean): void {
  Object.assign(document, { hidden });
  document.dispatchEvent(new Event("visibilitychange"));
}
