// The big screen. It needs no touch, and its socket is a spectator's, whoever is signed in.

import "./screen.css";
import { useEffect, useReducer, useState } from "preact/hooks";
import { subscribe } from "../core/connection";
import { moduleOf } from "../core/games";
import { t, tn } from "../core/language";
import { listen, useMessage } from "../core/messages";
import { page } from "../core/page";
import type { Calls, Frame, GameInfo, Tagged } from "../core/protocol";
import type { NightTable } from "../core/wire";
import { Board } from "../table/Board";
import { readOnlyTable } from "../table/LiveTable";
import { LOST } from "../table/matchClient";
import { Pacer } from "../table/pacer";
import { whoseTurn } from "../table/phrases";
import { useSecondsLeft } from "../table/time";
import { LocalLinkWarning } from "../waiting/Invitation";
import { KeepAwake } from "./KeepAwake";
import { NightClock } from "./NightClock";
import { Moments, Podium } from "./Podium";
import { Standings } from "./Standings";
import { Tables } from "./Tables";
import { useNight } from "./useNight";
import { type NightProps, progress, titleOf } from "./words";

const SPECTATOR = "?as=spectator";
// These times are in milliseconds.
const A_PAGE = 7000;
const A_TABLE = 20000;
const WHO_SITS_WHERE = 10000;
const AFTER_A_REFUSAL = 2000;

/** Counts up from 0, once every `every` milliseconds. The count starts again when `key` changes. */
function useTurns(every: number, key?: unknown): number {
  const [turns, setTurns] = useState({ key, count: 0 });
  useEffect(() => {
    let count = 0;
    const timer = setInterval(() => setTurns({ key, count: ++count }), every);
    return () => clearInterval(timer);
  }, [key]);
  return turns.key === key ? turns.count : 0;
}

/** Returns one page of the items. The last page overlaps the one before, so that it is full too. */
function pageOf<Item>(items: Item[], size: number, turn: number): Item[] {
  const first = Math.min((turn % Math.ceil(items.length / size)) * size, items.length - size);
  return items.slice(Math.max(0, first)).slice(0, size);
}

function LiveBoard({ table: { match, players: seats }, game }: { table: NightTable; game: GameInfo }) {
  const module = moduleOf(game.key);
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  const [pacer, setPacer] = useState<Pacer>();
  useEffect(() => {
    let paced: Pacer | undefined;
    let retry: number | undefined;
    const watchTable = (id: string | null) => subscribe({ type: "watch_table", match: id });
    const listeners = [
      listen<Frame>("frame", (frame) => {
        if (frame.id !== match) return; // it is a last one from the table before
        paced ??= new Pacer(frame, (step) => module.linger?.(step) ?? 0, redraw);
        paced.push(frame);
        setPacer(paced);
      }),
      listen("error", () => {
        retry = setTimeout(watchTable, AFTER_A_REFUSAL, match);
      }),
    ];
    watchTable(match);
    return () => {
      for (const stopListening of listeners) stopListening();
      clearTimeout(retry);
      watchTable(null);
    };
  }, []);
  if (!pacer) return <div class="board" />;
  // A table numbers its namesakes among themselves, but this screen must call each by one name.
  const players = pacer.shown.players.map((player) => ({
    ...player,
    name: seats.find(({ chair }) => chair === player.chair)?.name ?? player.name,
  }));
  const frame = { ...pacer.shown, players };
  const table = readOnlyTable(frame, game, pacer);
  return (
    <Board
      {...{ frame, module, table }}
      log={pacer.recent.filter(({ log }) => log.length)}
      forfeits={frame.forfeits}
      clock={frame.deadline ? { deadline: frame.deadline, seconds: frame.clock } : undefined}
      headline={whoseTurn(table)}
      inert
      distant
    />
  );
}

/** Returns the match to show. The screen moves on to the next after a while, or when the match ends. */
function useFeatured({ night }: NightProps): string | undefined {
  const playing = night.seats.filter(({ status }) => status === "playing").map(({ match }) => match);
  const [featured, setFeatured] = useState("");
  const turn = useTurns(A_TABLE);
  const shown = playing.includes(featured) ? featured : playing[0];
  useEffect(() => setFeatured(playing[(playing.indexOf(shown ?? "") + 1) % playing.length] ?? ""), [turn]);
  return shown;
}

function Round({ night, games, turn }: NightProps & { turn: number }) {
  const featured = useFeatured({ night, games });
  const justSeated = useTurns(WHO_SITS_WHERE, night.round) === 0;
  const game = games.find(({ key }) => key === night.rounds[night.round - 1]?.game);
  const tall = night.seats.some(({ players }) => players.length > 4);
  if (!featured || !game || justSeated || night.seats_held_until) {
    const moments = !night.in_play && !tall && night.seats.length <= 3;
    return (
      <>
        <Tables tables={pageOf(night.seats, tall ? 3 : 6, turn)} />
        {moments && <Moments night={night} games={games} />}
      </>
    );
  }
  const at = night.seats.findIndex(({ match }) => match === featured);
  return (
    <>
      <LiveBoard key={featured} table={night.seats[at] as NightTable} game={game} />
      <div class="big-strip">
        <Tables tables={pageOf(night.seats, 4, Math.floor(at / 4))} onShow={featured} most={4} />
      </div>
    </>
  );
}

/** Shows the host's announcement until it ends. Nobody is at the screen to dismiss it. */
function Announcement() {
  const [current, setCurrent] = useState(page.calls.announcement);
  useMessage<Tagged & Pick<Calls, "announcement">>("announcement", ({ announcement }) =>
    setCurrent(announcement),
  );
  return current && <AnnouncementText {...current} />;
}

const AnnouncementText = ({ text, until }: { text: string; until: string }) =>
  useSecondsLeft(until) > 0 ? (
    <p class="notice big-announcement" role="status">
      {text}
    </p>
  ) : null;

export function Screen({
  night: first,
  games,
  link,
  localLink,
}: NightProps & { link: string; localLink: boolean }) {
  const { night, offline } = useNight(first, SPECTATOR);
  const { status, standings } = night;
  const turn = useTurns(A_PAGE, `${status} ${night.round}`);
  const shown = { night, games };
  const rows = status === "playing" ? 8 : 12;
  // The leaders stay on the screen while the other rows are shown page by page.
  const leaders = standings.slice(0, 3).filter(({ points }) => points);
  const others = pageOf(standings.slice(leaders.length), rows - leaders.length, turn);
  const code = (
    <figure class="big-code">
      <img src={`/n/${night.id}/qr.svg`} alt={t("QR code of the invite link")} />
      <figcaption>
        <h2>{t("Scan to join")}</h2>
        {status === "open" && <p class="big-link">{link.replace(/^https?:../, "")}</p>}
        {status === "open" && localLink && <LocalLinkWarning />}
      </figcaption>
    </figure>
  );
  return (
    <div class="big wood" data-status={status}>
      <header>
        <h1 class="one-line">{night.name}</h1>
        <p>{offline ? LOST : progress(shown)}</p>
        <NightClock night={night} />
        <KeepAwake />
      </header>
      <Announcement />
      <div class="big-main">
        {status === "open" && code}
        {status === "open" && (
          <p class="big-games">
            {[...new Set(night.rounds.map(({ game }) => titleOf(games, game)))].join(" · ")}
          </p>
        )}
        {status === "playing" && <Round {...shown} turn={turn} />}
        {status === "finished" && <Podium {...shown} />}
        {status === "finished" && <Moments {...shown} />}
      </div>
      <aside class="felt">
        <h2>
          {status === "open" ? tn("{count} player", "{count} players", standings.length) : t("Standings")}
        </h2>
        <Standings rows={[...leaders, ...others]} final={status === "finished"} />
        {status === "playing" && code}
      </aside>
    </div>
  );
}
