// A friends' table on a TV. It needs no touch, and its socket is a spectator's, whoever is signed in.

import "./television.css";
import { Bubbles } from "../chat/Bubbles";
import { useChat } from "../chat/useChat";
import { t, tn } from "../core/language";
import { type Frame, gameOf, isOver } from "../core/protocol";
import type { NightRow } from "../core/wire";
import { Announcement } from "../nights/Announcement";
import { BigCode } from "../nights/BigCode";
import { DistantBoard, usePacer } from "../nights/DistantBoard";
import { KeepAwake } from "../nights/KeepAwake";
import { Moments, Podium } from "../nights/Podium";
import { SPECTATOR, useNight } from "../nights/useNight";
import { DistantPad } from "../pad/DistantPad";
import { Ending } from "../table/Ending";
import { LOST } from "../table/matchClient";
import { Countdown } from "./Countdown";
import { Tally } from "./Tally";
import type { Link } from "./TallyPanel";
import { dressed, rowsOf, type Table, type TableProps } from "./table";
import { useGames, useMarked } from "./useGames";

const ROWS = 16;

function Game({ table, games, first, forfeit }: TableProps & { first: Frame; forfeit?: string }) {
  const pacer = usePacer(first);
  const ended = isOver(pacer.shown) && pacer.settled;
  const frame = dressed(pacer.shown, table, useMarked(table, ended));
  const game = gameOf(games, frame.game);
  return ended ? <Ending {...{ frame, game, forfeit }} /> : <DistantBoard {...{ frame, game, pacer }} />;
}

/** A bot that has won most stands on the podium too. */
function withBots(table: Table): NightRow[] {
  const rows = rowsOf(table);
  return rows.map(
    (row) =>
      ({
        ...row,
        place: 1 + rows.findIndex((other) => other.points === row.points && other.wins === row.wins),
      }) as NightRow,
  );
}

export function Television({
  night: first,
  games,
  ...link
}: Pick<TableProps, "games"> & Link & { night: Table }) {
  const { night, offline } = useNight(first, SPECTATOR);
  const table = night as Table;
  const finished = table.status === "finished";
  const { dealt, open } = useGames(table, !finished);
  const forfeit = useChat(`nights/${table.id}/`, "socket").talk?.forfeit;
  const { played, next } = table.friends;
  const real = !finished && table.seats[0]?.real ? table.seats[0] : undefined;
  const playing = real ? !isOver(real) : dealt && !isOver(dealt);

  function progress(): string {
    if (offline) return LOST;
    if (finished) return tn("{count} game", "{count} games", played);
    if (dealt?.paused_until) return t("Paused");
    const game = gameOf(games, (playing && table.rounds[table.round - 1]?.game) || next.game).title;
    return playing ? game : t("Next game: {game}", { game });
  }
  return (
    <div class="big wood television" data-status={table.status}>
      <header>
        <h1 class="one-line">{table.name}</h1>
        <p>{progress()}</p>
        <KeepAwake />
      </header>
      <Announcement />
      <div class="big-main">
        {finished && <Podium night={{ ...table, standings: withBots(table) }} games={games} />}
        {finished && <Moments night={table} games={games} />}
        {dealt && <Game key={dealt.id} {...{ table, games, forfeit }} first={dealt} />}
        {real && <DistantPad key={real.match} night={table} table={real} {...{ games, forfeit }} />}
        {!finished && !dealt && !real && <BigCode night={table} {...link} large />}
        {open && <Countdown table={table} open={open} />}
      </div>
      <aside class="felt">
        <Tally table={table} most={ROWS} />
        {forfeit && <p class="tv-forfeit">{t("The loser {forfeit}", { forfeit })}</p>}
        {(dealt || real) && <BigCode night={table} {...link} large={false} />}
      </aside>
      <Bubbles />
    </div>
  );
}
