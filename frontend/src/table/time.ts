import { useEffect, useState } from "preact/hooks";

let skew = 0;

/** Deadlines are in the server's time, and a phone's clock may be minutes out. */
export function synchronise(serverTime: string): void {
  const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  const sinceAnswer = performance.now() - (navigation?.responseStart ?? 0);
  skew = Date.parse(serverTime) + sinceAnswer - Date.now();
}

export const until = (deadline: string) => Math.max(0, Date.parse(deadline) - Date.now() - skew);

/** Whole seconds to the deadline, kept up to date. */
export function useSecondsLeft(deadline: string): number {
  const left = () => Math.ceil(until(deadline) / 1000);
  const [, setSeconds] = useState(left);
  useEffect(() => {
    const timer = setInterval(() => setSeconds(left()), 250);
    return () => clearInterval(timer);
  }, [deadline]);
  return left();
}

export function clockFace(seconds: number): string {
  if (seconds >= 5400) return `${Math.round(seconds / 3600)}h`;
  return seconds > 99 ? `${Math.round(seconds / 60)}m` : String(seconds);
}
