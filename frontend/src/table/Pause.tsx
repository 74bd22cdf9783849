// The strip in which players ask for a pause, agree to one, and end it.

import { api } from "../core/api";
import { t } from "../core/language";
import { type Frame, ownSeats } from "../core/protocol";
import { listOf, roughly } from "../core/words";
import { inWords } from "../core/zone";
import { TaskButton } from "../ui/TaskButton";
import { brief } from "./names";
import { useSecondsLeft } from "./time";

/** Within this many seconds of its end, a pause counts down. */
const SOON = 600;

export const askFor = ({ id }: Frame, what: "pause" | "resume") => api(`matches/${id}/${what}/`, "POST");

function Answer({ frame, what, label }: { frame: Frame; what: "pause" | "resume"; label: string }) {
  const look = what === "pause" || frame.paused_until ? "primary" : "";
  return <TaskButton label={label} look={look} task={() => askFor(frame, what)} />;
}

const wantsIt = (frame: Frame) => ownSeats(frame).some((seat) => frame.want_pause.includes(seat));

function Paused({ frame, until }: { frame: Frame; until: string }) {
  const left = useSecondsLeft(until);
  return (
    <>
      <div role={left > SOON ? undefined : "timer"}>
        <span>
          {left > SOON
            ? t("Paused, until {day} at the latest.", { day: inWords(until, "short_day") })
            : t("Play goes on in {time}, or once everyone is ready.", { time: roughly(left) })}
        </span>
      </div>
      {wantsIt(frame) && (
        <Answer frame={frame} what="resume" label={left > SOON ? t("Play on") : t("I’m ready")} />
      )}
    </>
  );
}

function Asked({ frame }: { frame: Frame }) {
  const players = listOf(frame.want_pause.map((seat) => brief(frame.players[seat]?.name ?? "")));
  if (wantsIt(frame)) {
    return (
      <>
        <div>
          <span>
            {frame.pause_waits_for.length
              ? t("The clock runs until the pause is agreed.")
              : t("Nobody else has to agree to a pause now.")}
          </span>
        </div>
        {!frame.pause_waits_for.length && <Answer frame={frame} what="pause" label={t("Pause")} />}
        <Answer frame={frame} what="resume" label={t("Never mind")} />
      </>
    );
  }
  return (
    <>
      <div>
        <span>{t("Pause? Asked by {players}.", { players })}</span>
      </div>
      <Answer frame={frame} what="pause" label={t("Agree")} />
      <Answer frame={frame} what="resume" label={t("No")} />
    </>
  );
}

/** Returns whether to show the strip. A request for a pause is shown only to those who have a say in it. */
export const showsPause = (frame: Frame) =>
  !!frame.paused_until ||
  wantsIt(frame) ||
  ownSeats(frame).some((seat) => frame.pause_waits_for.includes(seat));

export function PauseStrip({ frame }: { frame: Frame }) {
  const until = frame.paused_until;
  return (
    <div class="banner-strip pause">
      {until ? <Paused frame={frame} until={until} /> : <Asked frame={frame} />}
    </div>
  );
}
