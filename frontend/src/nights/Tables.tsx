import { t } from "../core/language";
import type { NightTable } from "../core/wire";
import { Icon } from "../ui/Icon";
import { points } from "./words";

const STATUS = {
  open: t("Sitting down"),
  playing: t("Playing"),
  finished: t("Done"),
  aborted: t("Not played"),
};

interface Props {
  tables: NightTable[];
  /** The id of the viewer's own match. If this prop is given, each table links to its page. */
  mine?: string | null;
  onShow?: string;
  /** The most lines of names for a table. The last line then says how many are left out. */
  most?: number;
}

export function Tables({ tables, mine, onShow, most = Infinity }: Props) {
  return (
    <ul class="night-tables">
      {tables.map(({ match, number, status, players }) => (
        <li key={match} class={`felt ${status} ${match === (mine ?? onShow) ? "marked" : ""}`}>
          <header>
            <h3>{t("Table {number}", { number })}</h3>
            <small>{STATUS[status]}</small>
          </header>
          {players.slice(0, players.length > most ? most - 1 : most).map((player) => (
            <p key={player.name}>
              <b class="one-line">{player.name}</b>
              {player.points !== null && <span class="figure">+{points(player.points)}</span>}
              {status === "open" && player.present && <Icon name="check" label={t("Here now")} />}
            </p>
          ))}
          {players.length > most && <p>{t("and {count} more", { count: players.length - most + 1 })}</p>}
          {mine !== undefined && status !== "aborted" && (
            <a class="button" href={`/m/${match}/${status === "finished" ? "replay/" : ""}`}>
              {status === "finished" ? t("Replay") : match === mine ? t("Your table") : t("Watch")}
            </a>
          )}
        </li>
      ))}
    </ul>
  );
}
