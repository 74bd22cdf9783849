import { t } from "../core/language";
import type { Night, NightTable } from "../core/wire";
import { Icon } from "../ui/Icon";
import { pageOf } from "./goToTable";
import { points } from "./words";

const STATUS = {
  open: t("Sitting down"),
  playing: t("Playing"),
  finished: t("Done"),
  aborted: t("Not played"),
};

interface Props {
  tables: NightTable[];
  /** With their night, each table links to its page, and the viewer's own is marked. */
  linked?: Night;
  onShow?: string;
  /** The most lines of names for a table. The last line then says how many are left out. */
  most?: number;
}

export function Tables({ tables, linked, onShow, most = Infinity }: Props) {
  const mine = linked?.my_match;
  return (
    <ul class="night-tables">
      {tables.map(({ match, real, number, status, players }) => (
        <li key={match} class={`felt ${status} ${match === (mine ?? onShow) ? "marked" : ""}`}>
          <header>
            <h3>{t("Table {number}", { number })}</h3>
            <small>{real && status === "finished" ? t("Typed in") : STATUS[status]}</small>
          </header>
          {players.slice(0, players.length > most ? most - 1 : most).map((player) => (
            <p key={player.name}>
              <b class="one-line">{player.name}</b>
              {player.points !== null && <span class="figure">+{points(player.points)}</span>}
              {status === "open" && player.present && <Icon name="check" label={t("Here now")} />}
            </p>
          ))}
          {players.length > most && <p>{t("and {count} more", { count: players.length - most + 1 })}</p>}
          {linked && real && (
            <a class="button" href={pageOf(linked, { match, real })}>
              {match === mine ? t("Your table") : t("Scorecard")}
            </a>
          )}
          {linked && !real && status !== "aborted" && (
            <a class="button" href={`/m/${match}/${status === "finished" ? "replay/" : ""}`}>
              {status === "finished" ? t("Replay") : match === mine ? t("Your table") : t("Watch")}
            </a>
          )}
        </li>
      ))}
    </ul>
  );
}
