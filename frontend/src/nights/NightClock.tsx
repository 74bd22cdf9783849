import { t } from "../core/language";
import type { Night } from "../core/wire";
import { StartsIn, timeToGo, useSecondsLeft } from "../table/time";

function Countdown({ to, say }: { to: string; say(time: { time: string }): string }) {
  const left = useSecondsLeft(to);
  return <b class={`badge night-clock ${left > 60 ? "" : "brass"}`}>{say({ time: timeToGo(left) })}</b>;
}

/** Shows the night's most important running clock, if there is one. */
export function NightClock({ night }: { night: Night }) {
  const { seats_held_until: held, ends_at: end, next_at: next, starts_at: start, status } = night;
  if (held) return <Countdown to={held} say={(time) => t("Seats are held for {time}", time)} />;
  if (end) return <Countdown to={end} say={(time) => t("Time is called in {time}", time)} />;
  if (status === "playing" && next)
    return <Countdown to={next} say={(time) => t("Next round in {time}", time)} />;
  return status === "open" && start ? (
    <b class="badge night-clock brass">
      <StartsIn at={start} />
    </b>
  ) : null;
}
