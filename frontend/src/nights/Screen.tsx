// The big screen. It needs no touch, and its socket is a spectator's, whoever is signed in.

import "./screen.css";
import pads from "discovered:pads";
import { useEffect, useState } from "preact/hooks";
import { t, tn } from "../core/language";
import type { Frame, GameInfo } from "../core/protocol";
import type { NightTable } from "../core/wire";
import { DistantPad } from "../pad/DistantPad";
import { LOST } from "../table/matchClient";
import { Announcement } from "./Announcement";
import { BigCode } from "./BigCode";
import { DistantBoard, usePacer } from "./DistantBoard";
import { KeepAwake } from "./KeepAwake";
import { NightClock } from "./NightClock";
import { Moments, Podium } from "./Podium";
import { Standings } from "./Standings";
import { Tables } from "./Tables";
import { SPECTATOR, useNight } from "./useNight";
import { useWatchedTable } from "./useWatchedTable";
import { type NightProps, progress, titleOf } from "./words";

// These times are in milliseconds.
const A_PAGE = 7000;
const A_TABLE = 20000;
const WHO_SITS_WHERE = 10000;
const FINDING_A_TABLE = 90000;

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

function PacedBoard({ first, table, game }: { first: Frame; table: NightTable; game: GameInfo }) {
  const pacer = usePacer(first);
  // A table numbers its namesakes among themselves, but this screen must call each by one name.
  const players = pacer.shown.players.map((player) => ({
    ...player,
    name: table.players.find(({ chair }) => chair === player.chair)?.name ?? player.name,
  }));
  return <DistantBoard frame={{ ...pacer.shown, players }} game={game} pacer={pacer} />;
}

function LiveBoard({ table, game }: { table: NightTable; game: GameInfo }) {
  const latest = useWatchedTable(table.match);
  return latest ? <PacedBoard first={latest} table={table} game={game} /> : <div class="board" />;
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
  // People need longer to find a real table, and those with no phone have only this screen to tell them.
  const justSeated = useTurns(night.seats[0]?.real ? FINDING_A_TABLE : WHO_SITS_WHERE, night.round) === 0;
  const game = games.find(({ key }) => key === night.rounds[night.round - 1]?.game);
  const tall = night.seats.some(({ players }) => players.length > 4);
  // A real game with no score has nothing to show but who is at which table.
  const unscored = night.seats[0]?.real && !pads[game?.key ?? ""];
  if (!featured || !game || justSeated || unscored || night.seats_held_until) {
    const moments = !night.in_play && !tall && night.seats.length <= 3;
    return (
      <>
        <Tables tables={pageOf(night.seats, tall ? 3 : 6, turn)} />
        {moments && <Moments night={night} games={games} />}
      </>
    );
  }
  const at = night.seats.findIndex(({ match }) => match === featured);
  const table = night.seats[at] as NightTable;
  return (
    <>
      {table.real ? (
        <DistantPad key={featured} {...{ night, table, games }} />
      ) : (
        <LiveBoard key={featured} table={table} game={game} />
      )}
      <div class="big-strip">
        <Tables tables={pageOf(night.seats, 4, Math.floor(at / 4))} onShow={featured} most={4} />
      </div>
    </>
  );
}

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
  const code = <BigCode night={night} link={link} localLink={localLink} large={status === "open"} />;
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
