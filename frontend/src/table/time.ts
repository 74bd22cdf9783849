import { useEffect, useState } from "preact/hooks";
import { t, tc } from "../core/language";
import { until } from "../core/serverTime";
import { roughly, stopwatch } from "../core/words";

/** Returns the whole seconds left until the deadline, and redraws the component as they pass. */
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
  if (seconds >= 2 * 86400) return tc("days on a clock", "{count}d", { count: Math.round(seconds / 86400) });
  if (seconds >= 5400) return tc("hours on a clock", "{count}h", { count: Math.round(seconds / 3600) });
  return seconds > 99
    ? tc("minutes on a clock", "{count}m", { count: Math.round(seconds / 60) })
    : String(seconds);
}

export const TimeLeft = ({ deadline }: { deadline: string }) =>
  t("{time} left", { time: roughly(useSecondsLeft(deadline)) });

export const timeToGo = (seconds: number) => (seconds >= 7200 ? roughly(seconds) : stopwatch(seconds));

export function StartsIn({ at }: { at: string }) {
  const left = useSecondsLeft(at);
  return left ? t("starts in {time}", { time: timeToGo(left) }) : t("due to start");
}
