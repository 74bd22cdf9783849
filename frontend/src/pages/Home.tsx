import "./home.css";
import { useApi } from "../core/api";
import { t, tn } from "../core/language";
import { LEVELS } from "../core/levels";
import { usePreference } from "../core/preferences";
import type { GameInfo, Level, TableListing } from "../core/protocol";
import type { Followed, Nights, Tables } from "../core/wire";
import { NightsAtHome } from "../nights/NightsAtHome";
import { HereNow } from "../social/HereNow";
import { termsOf } from "../table/phrases";
import { TimeLeft } from "../table/time";
import { Choices } from "../ui/Choices";
import { Emblem } from "../ui/Emblem";
import { Icon } from "../ui/Icon";
import { SeatStepper } from "../ui/SeatControls";
import { CodeForm } from "./CodeForm";
import { GameTile } from "./GameTile";
import { type Glance, Progress } from "./Progress";

const FRESHNESS = { subject: "tables", fallback: 4000 };

function headingOf({ title, me }: TableListing, company: string): string {
  if (!company) return title;
  return me === null
    ? `${title} · ${company}`
    : t("{game} with {players}", { game: title, players: company });
}

function Listings({ tables, games, verb }: { tables: TableListing[]; games: GameInfo[]; verb: string }) {
  return (
    <ul class="listings">
      {tables.map((table) => {
        const seated = table.players.filter(({ kind }) => kind !== "open");
        const free = table.players.length - seated.length;
        const others = table.players.filter(({ kind }, index) => kind !== "open" && index !== table.me);
        const company = others.map(({ name }) => name).join(", ");
        const invited = table.me !== null && !table.players[table.me]?.present;
        const terms = termsOf(
          table,
          games.find(({ key }) => key === table.game),
        );
        return (
          <li key={table.id}>
            <a href={`/m/${table.id}/`}>
              <div class="felt">
                <Emblem game={table.game} />
              </div>
              <div>
                <b>{headingOf(table, company)}</b>
                <small class="muted">
                  {table.deadline && (
                    <>
                      <TimeLeft deadline={table.deadline} /> ·{" "}
                    </>
                  )}
                  {table.paused && `${t("Paused")} · `}
                  {free > 0 && `${tn("{count} seat free", "{count} seats free", free)} · `}
                  {terms}
                </small>
              </div>
              <span class={`button ${table.my_turn || invited ? "primary" : ""}`}>
                {table.my_turn ? t("Your turn") : invited ? t("Answer") : verb}
              </span>
            </a>
          </li>
        );
      })}
    </ul>
  );
}

/** Chooses whom "Play now" seats the viewer with. The browser remembers both choices. */
function Opponents({ games }: { games: GameInfo[] }) {
  const [level, setLevel] = usePreference<Level>("level", "easy");
  const [bots, setBots] = usePreference("bots", 1);
  const most = Math.max(...games.map((game) => game.max_seats)) - 1;
  return (
    <div class="home-level panel">
      <Choices
        label={tn("“Play now” seats you with {count} bot", "“Play now” seats you with {count} bots", bots)}
        choices={LEVELS}
        value={level}
        onChange={setLevel}
      />
      <SeatStepper noun="bot" count={bots} fewest={1} most={most} onChange={setBots} />
    </div>
  );
}

interface Props {
  games: GameInfo[];
  tables: Tables;
  nights: Nights;
  follows: Followed[];
  progress: Glance | null;
}

export function Home({ games, tables: first, nights, follows, progress }: Props) {
  const tables = useApi<Tables>("tables/", FRESHNESS, first).data ?? first;
  const notMine = (table: TableListing) => !tables.mine.some(({ id }) => id === table.id);
  // A friends' table is listed once, with the nights.
  const mine = tables.mine.filter((table) => !table.at_friends_table);
  const lists = [
    { heading: t("Open tables"), verb: t("Join"), listed: tables.open.filter(notMine) },
    { heading: t("Being played now"), verb: t("Watch"), listed: tables.live.filter(notMine) },
  ].filter(({ listed }) => listed.length);

  return (
    <div class="home">
      <NightsAtHome first={nights} />
      {mine.length > 0 && (
        <section class="panel my-tables" aria-label={t("Your tables")}>
          <Listings tables={mine} games={games} verb={t("Go back")} />
        </section>
      )}
      <div class="home-start">
        <CodeForm />
        <Opponents games={games} />
      </div>
      <div class="game-tiles">
        {games.map((game) => (
          <GameTile key={game.key} game={game} />
        ))}
      </div>
      <a class="button large" href="/pad/">
        <Icon name="tally" />
        {t("Score pad, or one phone for all")}
      </a>
      {progress && <Progress glance={progress} games={games} />}
      <div class="home-options">
        <a class="button large" href="/practice/">
          <Icon name="hint" />
          {t("Today’s puzzles")}
        </a>
        <a class="button large" href="/nights/new/">
          <Icon name="trophy" />
          {t("Run a games night")}
        </a>
        <a class="button large" href="/new/">
          <Icon name="clock" />
          {t("Set up a match")}
        </a>
      </div>
      <HereNow first={follows} />
      {lists.length > 0 && (
        <div class="grid">
          {lists.map(({ heading, verb, listed }) => (
            <section key={heading} aria-label={heading}>
              <h2>{heading}</h2>
              <Listings tables={listed} games={games} verb={verb} />
            </section>
          ))}
        </div>
      )}
    </div>
  );
}
