// A game's chart of good play, which fits a phone and prints on one page.

import "./coach.css";
import { useEffect, useState } from "preact/hooks";
import { type ApiError, plainPost } from "../core/api";
import { coachPath } from "../core/editor";
import { t } from "../core/language";
import type { GameInfo } from "../core/protocol";
import type { ChartTable, Chart as Found } from "../core/wire";
import { nameOf } from "../pages/ruleSets";
import { Icon } from "../ui/Icon";
import { Loading } from "../ui/Loading";
import { RulesButton } from "./RulesButton";
import { useQuestion } from "./useQuestion";

function Table({ caption, heading, rows }: ChartTable) {
  return (
    <table>
      <caption>{caption}</caption>
      <thead>
        <tr>
          {heading.map((label) => (
            <th key={label} scope="col">
              {label}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(([label, ...cells]) => (
          <tr key={label}>
            <th scope="row">{label}</th>
            {cells.map((cell, at) => (
              <td key={at}>{cell}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function Chart({ game }: { game: GameInfo }) {
  const { asked, change } = useQuestion(game);
  const rules = { preset: asked.preset, rules: asked.rules };
  const [tries, setTries] = useState(0);
  const [{ chart, error }, setFound] = useState<{ chart?: Found; error?: ApiError }>({});
  useEffect(() => {
    let wanted = true;
    setFound({});
    plainPost<Found>(`games/${game.key}/chart/`, rules).then(
      (chart) => wanted && setFound({ chart }),
      (error) => wanted && setFound({ error }),
    );
    return () => {
      wanted = false;
    };
  }, [JSON.stringify(rules), tries]);

  return (
    <div class="strategy stack">
      {chart ? (
        <section class="panel stack">
          <header>
            <h2>{chart.title}</h2>
            <p>{chart.lead}</p>
            <p class="small muted">{t("Rules: {name}", { name: nameOf(game, asked) })}</p>
          </header>
          {chart.tables.map((table) => (
            <Table key={table.caption} {...table} />
          ))}
          <p class="small muted">{chart.notes.join(" ")}</p>
        </section>
      ) : error ? (
        <div class="panel stack">
          <p role="alert">{error.message}</p>
          <button type="button" class="button primary" onClick={() => setTries(tries + 1)}>
            {t("Try again")}
          </button>
        </div>
      ) : (
        <Loading>{t("Working out the chart…")}</Loading>
      )}
      <div class="row strategy-tools">
        <button type="button" class="button" disabled={!chart} onClick={() => print()}>
          {t("Print")}
        </button>
        <RulesButton game={game} chosen={asked} onChange={change} />
        <a class="button quiet" href={coachPath(game.key, rules)}>
          <Icon name="hint" /> {t("Ask the coach")}
        </a>
      </div>
    </div>
  );
}
