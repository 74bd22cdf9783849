import "./waiting.css";
import type { MatchProps } from "../core/extension";
import type { Frame } from "../core/protocol";
import { listOf, plural } from "../core/words";
import { TableRules } from "../table/TableRules";
import { useSecondsLeft } from "../table/time";
import { Chairs } from "./Chairs";
import { HostControls } from "./HostControls";
import { Invitation } from "./Invitation";
import { JoinForm, OwnSeat } from "./OwnSeat";

interface Props extends MatchProps {
  link: string;
  localLink: boolean;
  /** The viewer asked to leave, but the match had just been dealt. */
  onTooLate(): void;
}

function Expiry({ deadline }: { deadline: string }) {
  const left = useSecondsLeft(deadline);
  const time = left > 90 ? plural(Math.round(left / 60), "minute") : plural(left, "second");
  return <>The table is held for {time}.</>;
}

function waitingFor({ players, away, grows, host }: Frame, full: boolean): string {
  if (grows && !full) return host ? "Waiting for friends" : "Waiting for the host to start";
  const missing = players.filter(({ present }) => !present).length;
  if (missing) return `Waiting for ${plural(missing, "more player")}`;
  return `Waiting for ${listOf(away.map((index) => players[index]?.name ?? ""))} to come back`;
}

export function WaitingRoom({ frame, game, link, localLink, onTooLate }: Props) {
  const { players, me } = frame;
  const seated = me !== null && players[me]?.present;
  const vacancy = players.some(({ kind }) => kind === "open");
  const startsWhenFull = !frame.grows || players.length >= game.max_seats;
  return (
    <div class="waiting">
      <section class="baize felt">
        <h2 aria-live="polite">{waitingFor(frame, startsWhenFull || !vacancy)}</h2>
        <Chairs frame={frame} game={game} />
        <p class="muted small">
          {startsWhenFull && "The match starts when everyone is here. "}
          {frame.deadline && <Expiry deadline={frame.deadline} />}
        </p>
      </section>
      <div class="stack">
        {!seated && (vacancy || me !== null) && <JoinForm frame={frame} />}
        {!vacancy && me === null && (
          <p class="panel">
            Every seat is taken or reserved.{!frame.ranked && " If the host adds one, you can take it here."}
          </p>
        )}
        {seated && vacancy && <Invitation frame={frame} link={link} localLink={localLink} />}
        {frame.host && !frame.ranked && <HostControls frame={frame} game={game} />}
        {/* Leaving a pairing earns a ban, so only the queue's own dialog, which says so, offers it. */}
        {seated && !frame.ranked && <OwnSeat frame={frame} onTooLate={onTooLate} />}
      </div>
      <section class="panel stack">
        <h2>The rules at this table</h2>
        <TableRules frame={frame} game={game} />
      </section>
    </div>
  );
}

export function CalledOff({ frame }: { frame: Frame }) {
  return (
    <div class="waiting closed">
      <section class="panel stack">
        <h2>This table has closed</h2>
        <p>{frame.reason_text}</p>
        <a class="button primary large" href={frame.ranked ? "/ranked/" : `/new/?game=${frame.game}`}>
          {frame.ranked ? "Back to the queue" : "Set up a new table"}
        </a>
      </section>
    </div>
  );
}
