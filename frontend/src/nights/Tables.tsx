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
}

export function Tables({ tables, mine, onShow }: Props) {
  return (
    <ul class="night-tables">
      {tables.map(({ match, number, status, players }) => (
        <li key={match} class={`felt ${status} ${match === (mine ?? onShow) ? "marked" : ""}`}>
          <header>
            <h3>{t("Table {number}", { number })}</h3>
            <small>{STATUS[status]}</small>
          </header>
          {players.map((player) => (
            <p key={player.name}>
              <b class="one-line">{player.name}</b>
              {player.points !== null && <span class="figure">+{points(player.points)}</span>}
              {status === "open" && player.present && <Icon name="check" label={t("Here now")} />}
            </p>
          ))}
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
