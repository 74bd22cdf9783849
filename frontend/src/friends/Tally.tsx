import "./tally.css";
import { t } from "../core/language";
import { points, whereabouts } from "../nights/words";
import { Avatar } from "../ui/Avatar";
import { HEADINGS, type Row, rowsOf, type Table } from "./table";

interface Props {
  table: Table;
  /** A TV has room for only so many rows. */
  most?: number;
  onOpen?(row: Row): void;
}

/** Draws the evening's wins, losses and points. */
export function Tally({ table, most, onOpen }: Props) {
  const Name = onOpen ? "button" : "span";
  return (
    <table class="tally" aria-label={t("Tally")}>
      <thead>
        <tr>
          <th scope="col">
            <span class="visually-hidden">{t("Player")}</span>
          </th>
          {HEADINGS.map((heading) => (
            <th key={heading} scope="col">
              {heading}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rowsOf(table)
          .slice(0, most)
          .map((row) => (
            <tr key={row.chair} class={"username" in row && row.username === table.me?.username ? "own" : ""}>
              <th scope="row">
                <Name class="piece" type={onOpen && "button"} onClick={onOpen && (() => onOpen(row))}>
                  <Avatar player={row} />
                  <span>
                    <b class="one-line" data-speaker={row.name}>
                      {row.name}
                    </b>
                    {row.marked && <span class="visually-hidden">{t("lost last")}</span>}
                    {table.status !== "finished" && <small class="muted one-line">{whereabouts(row)}</small>}
                  </span>
                </Name>
              </th>
              <td class="figure">{row.wins}</td>
              <td class={`figure ${row.losses ? "bad" : ""}`}>{row.losses}</td>
              <td class="figure">{points(row.points)}</td>
            </tr>
          ))}
      </tbody>
    </table>
  );
}
