// Asking for a pause, agreeing to one, and ending it.

import { api } from "../core/api";
import { t } from "../core/language";
import type { Frame } from "../core/protocol";
import { listOf, roughly } from "../core/words";
import { inWords } from "../core/zone";
import { useTask } from "../ui/useTask";
import { useSecondsLeft } from "./time";

/** Within this many seconds of its end, a pause counts down. */
const SOON = 600;

export const askFor = ({ id }: Frame, what: "pause" | "resume") => api(`matches/${id}/${what}/`, "POST");

function Answer({ frame, what, children }: { frame: Frame; what: "pause" | "resume"; children: string }) {
  const [busy, run] = useTask();
  return (
    <button
      type="button"
      class={`button ${what === "pause" || frame.paused_until ? "primary" : ""}`}
      aria-disabled={busy}
      onClick={() => run(() => askFor(frame, what))}
    >
      {children}
    </button>
  );
}

const wantsIt = ({ seat, want_pause }: Frame) => seat !== null && want_pause.includes(seat);

function Paused({ frame, until }: { frame: Frame; until: string }) {
  const left = useSecondsLeft(until);
  return (
    <>
      <p role={left > SOON ? "status" : "timer"}>
        {left > SOON
          ? t("Paused, until {day} at the latest.", { day: inWords(until, "short_day") })
          : t("Play goes on in {time}, or once everyone is ready.", { time: roughly(left) })}
      </p>
      {wantsIt(frame) && (
        <Answer frame={frame} what="resume">
          {left > SOON ? t("Play on") : t("I’m ready")}
        </Answer>
      )}
    </>
  );
}

function Asked({ frame }: { frame: Frame }) {
  const named = (seats: number[]) => ({
    players: listOf(seats.map((seat) => frame.players[seat]?.name ?? "")),
  });
  if (wantsIt(frame)) {
    return (
      <>
        <p role="status">
          {frame.pause_waits_for.length
            ? t("You have asked {players} for a pause. The clock still runs.", named(frame.pause_waits_for))
            : t("Nobody else has to agree to a pause now.")}
        </p>
        {!frame.pause_waits_for.length && (
          <Answer frame={frame} what="pause">
            {t("Pause")}
          </Answer>
        )}
        <Answer frame={frame} what="resume">
          {t("Never mind")}
        </Answer>
      </>
    );
  }
  return (
    <>
      <p role="status">{t("A pause is asked for by {players}.", named(frame.want_pause))}</p>
      <Answer frame={frame} what="pause">
        {t("Agree")}
      </Answer>
      <Answer frame={frame} what="resume">
        {t("No")}
      </Answer>
    </>
  );
}

export function PauseStrip({ frame }: { frame: Frame }) {
  const { paused_until: until, seat } = frame;
  const hasASay = wantsIt(frame) || (seat !== null && frame.pause_waits_for.includes(seat));
  if (!until && !hasASay) return null;
  return (
    <div class="pause panel">{until ? <Paused frame={frame} until={until} /> : <Asked frame={frame} />}</div>
  );
}
