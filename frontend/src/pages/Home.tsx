import "./home.css";
import { useApi } from "../core/api";
import { t, tn } from "../core/language";
import { LEVELS } from "../core/levels";
import { usePreference } from "../core/preferences";
import type { GameInfo, Level, TableListing } from "../core/protocol";
import type { Nights, Tables } from "../core/wire";
import { NightsAtHome } from "../nights/Listings";
import { HereNow } from "../social/Following";
import { termsOf } from "../table/phrases";
import { TimeLeft } from "../table/time";
import { Choices } from "../ui/Choices";
import { Emblem } from "../ui/Emblem";
import { Icon } from "../ui/Icon";
import { GameTile } from "./GameTile";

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

export function Home({
  games,
  tables: first,
  nights,
}: {
  games: GameInfo[];
  tables: Tables;
  nights: Nights;
}) {
  const tables = useApi<Tables>("tables/", FRESHNESS, first).data ?? first;
  const [level, setLevel] = usePreference<Level>("level", "easy");
  const notMine = (table: TableListing) => !tables.mine.some(({ id }) => id === table.id);
  const [open, live] = [tables.open.filter(notMine), tables.live.filter(notMine)];

  return (
    <div class="home">
      {tables.mine.length > 0 && (
        <section class="panel my-tables" aria-label={t("Your tables")}>
          <Listings tables={tables.mine} games={games} verb={t("Go back")} />
        </section>
      )}
      <NightsAtHome first={nights} />
      <div class="home-level panel">
        <Choices
          label={t("“Play now” seats you with a bot")}
          choices={LEVELS}
          value={level}
          onChange={setLevel}
        />
      </div>
      <div class="game-tiles">
        {games.map((game) => (
          <GameTile key={game.key} game={game} />
        ))}
      </div>
      <div class="home-options">
        <a class="button large" href="/new/">
          <Icon name="people" />
          {t("Play with friends")}
        </a>
        <a class="button large" href="/practice/">
          <Icon name="hint" />
          {t("Today’s puzzles")}
        </a>
        <a class="button large" href="/nights/new/">
          <Icon name="trophy" />
          {t("Run a games night")}
        </a>
      </div>
      <HereNow />
      <div class="grid">
        <section aria-labelledby="open-tables">
          <h2 id="open-tables">{t("Open tables")}</h2>
          {open.length ? (
            <Listings tables={open} games={games} verb={t("Join")} />
          ) : (
            <div class="empty">
              <p>{t("Nobody is waiting for a game just now.")}</p>
              <a class="button" href="/new/?open">
                {t("Open a table to all")}
              </a>
            </div>
          )}
        </section>
        <section aria-labelledby="live-tables">
          <h2 id="live-tables">{t("Being played now")}</h2>
          {live.length ? (
            <Listings tables={live} games={games} verb={t("Watch")} />
          ) : (
            <div class="empty">
              <Icon name="eye" />
              <p>{t("It’s quiet in here. Matches to watch will show up by themselves.")}</p>
            </div>
          )}
        </section>
      </div>
    </div>
  );
}
