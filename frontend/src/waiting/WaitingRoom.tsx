import "./waiting.css";
import { useEffect, useState } from "preact/hooks";
import { crowdDelay } from "../core/crowd";
import type { MatchProps } from "../core/extension";
import { rich, t, tn } from "../core/language";
import { useCalls } from "../core/me";
import { page } from "../core/page";
import { type Frame, type RulesSummary, SLOW_CLOCK } from "../core/protocol";
import { listOf, roughly } from "../core/words";
import { BackToNight } from "../nights/AtTable";
import { QueueNotice } from "../ranked/QueueWatch";
import { useTicket } from "../ranked/ticket";
import { TableRules } from "../table/TableRules";
import { useSecondsLeft } from "../table/time";
import { signInLink } from "../ui/signIn";
import { Chairs } from "./Chairs";
import { Seats, Start } from "./HostControls";
import { Invitation } from "./Invitation";
import { JoinForm, OwnSeat } from "./OwnSeat";

interface Props extends MatchProps {
  link: string;
  localLink: boolean;
  rules?: RulesSummary | null;
  /** This is called if the viewer asked to leave just after the match was dealt. */
  onTooLate(): void;
}

function Expiry({ deadline, dealsThen }: { deadline: string; dealsThen: boolean }) {
  const left = useSecondsLeft(deadline);
  if (dealsThen) return t("Whoever is not here in {time} is left out.", { time: roughly(left) });
  if (left >= 7200) return t("The table is held for {time}.", { time: roughly(left) });
  return left > 90
    ? tn(
        "The table is held for {count} minute.",
        "The table is held for {count} minutes.",
        Math.round(left / 60),
      )
    : tn("The table is held for {count} second.", "The table is held for {count} seconds.", left);
}

function waitingFor({ players, away, held, grows, host, origin, me }: Frame, full: boolean): string {
  if (grows && !full) return host ? t("Waiting for friends") : t("Waiting for the host to start");
  const absent = players.filter(({ present }) => !present);
  const missing = absent.length;
  if (missing && origin === "challenge" && absent.every(({ kind }) => kind !== "open")) {
    if (me !== null && !players[me]?.present) return t("Waiting for your answer");
    return t("Waiting for {players} to answer", { players: listOf(absent.map(({ name }) => name)) });
  }
  if (missing) return tn("Waiting for {count} more player", "Waiting for {count} more players", missing);
  const named = (indexes: number[]) => ({
    players: listOf(indexes.map((index) => players[index]?.name ?? "")),
  });
  if (held.length) return t("Waiting for {players}", named(held));
  return away.length
    ? t("Waiting for {players} to come back", named(away))
    : t("Waiting for a player to finish another match");
}

export function WaitingRoom({ frame, game, link, localLink, rules, onTooLate }: Props) {
  // In a crowd, most tables are dealt before this, and their rules are never fetched.
  const [delay, setDelay] = useState(crowdDelay);
  useEffect(() => {
    const timer = setTimeout(setDelay, delay, 0);
    return () => clearTimeout(timer);
  }, []);
  const { players, me } = frame;
  const seated = me !== null && players[me]?.present;
  const vacancy = players.some(({ kind }) => kind === "open");
  const startsWhenFull = !frame.grows || players.length >= game.max_seats;
  const arranges = frame.host && !frame.seats_reserved;
  const viewer = useCalls().me;
  const offersSignIn =
    me === null &&
    (viewer?.guest ?? true) &&
    players.some(({ kind, present }) => kind === "player" && !(present && vacancy));
  const slow = frame.clock >= SLOW_CLOCK;
  const allHere = players.every(({ present }) => present) && !frame.away.length;
  const starts = slow
    ? t("The match starts when every seat is taken.")
    : t("The match starts when everyone is here.");
  return (
    <div class="waiting">
      <section class="baize felt">
        <h2 aria-live="polite">{waitingFor(frame, startsWhenFull || !vacancy)}</h2>
        <Chairs frame={frame} game={game} />
        <p class="muted small">
          {startsWhenFull && !allHere && `${starts} `}
          {frame.deadline && <Expiry deadline={frame.deadline} dealsThen={frame.origin === "night"} />}
        </p>
      </section>
      <div class="stack">
        {page.context?.table === null && (
          <p class="panel">
            {t("It counts in the league of {club}.", { club: page.context.name })}{" "}
            {t("Whoever plays becomes a member.")}
          </p>
        )}
        {offersSignIn && (
          <section class="panel stack">
            <p>{t("Is one of these seats yours?")}</p>
            <a class="button primary large" href={signInLink()}>
              {t("Sign in")}
            </a>
          </section>
        )}
        {!seated && (vacancy || me !== null) && <JoinForm frame={frame} game={game} />}
        {seated && slow && (
          <p class="panel">
            {rich(
              t("You need not wait here. Your inbox says when it starts, and so can <a>push or mail</a>."),
              {},
              "/settings/notifications/",
            )}
          </p>
        )}
        {!vacancy && me === null && (
          <p class="panel">
            {t("Every seat is taken or reserved.")}
            {!frame.seats_reserved && ` ${t("If the host adds one, you can take it here.")}`}
          </p>
        )}
        {seated && vacancy && <Invitation frame={frame} link={link} localLink={localLink} />}
        {arranges && <Seats frame={frame} game={game} />}
        {arranges && <Start frame={frame} game={game} />}
        {/* Leaving a pairing earns a ban, so only the queue's own dialog, which says so, offers it. */}
        {seated && frame.origin !== "queue" && frame.origin !== "night" && (
          <OwnSeat frame={frame} onTooLate={onTooLate} />
        )}
      </div>
      <section class="panel stack">
        <h2>{t("The rules at this table")}</h2>
        <TableRules frame={frame} game={game} known={rules} later={delay > 0} />
      </section>
    </div>
  );
}

export function CalledOff({ frame }: { frame: Frame }) {
  const queued = useTicket()?.status === "waiting" && frame.origin === "queue";
  return (
    <div class="waiting closed">
      <section class="panel stack">
        <h2>{t("This table has closed")}</h2>
        <p>{frame.reason_text}</p>
        <QueueNotice />
        {frame.origin === "night" && <BackToNight frame={frame} />}
        {frame.origin !== "night" && !queued && (
          <a
            class="button primary large"
            href={frame.origin === "queue" ? "/ranked/" : `/new/?game=${frame.game}`}
          >
            {frame.origin === "queue" ? t("Ranked play") : t("Set up a new table")}
          </a>
        )}
      </section>
    </div>
  );
}
