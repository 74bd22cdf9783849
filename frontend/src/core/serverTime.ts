// Deadlines are in the server's time. A phone's clock may be minutes out, and may be corrected at any time.

import { publish } from "./messages";
import { page } from "./page";

const JUMP = 1500;

const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
const phoneOffset = () => Date.now() - performance.now();

let serverOffset = Date.parse(page.calls.now) - (navigation?.responseStart || performance.now());
let lastPhoneOffset = phoneOffset();

/** Sets the clock. `at` is the value of `performance.now()` when the server's clock showed `serverTime`. */
export function synchronise(serverTime: string, at: number): void {
  serverOffset = Date.parse(serverTime) - at;
}

/** Returns the milliseconds left until the deadline. */
export function until(deadline: string): number {
  // Either the phone's clock was set, or `performance.now()` stood still while it slept. So ask the server.
  if (Math.abs(phoneOffset() - lastPhoneOffset) > JUMP) {
    lastPhoneOffset = phoneOffset();
    publish({ type: "calls_changed" });
  }
  return Math.max(0, Date.parse(deadline) - performance.now() - serverOffset);
}
