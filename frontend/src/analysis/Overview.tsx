// The whole match at a glance: the verdict, and each player's play and luck.

import { t, tn } from "../core/language";
import { listOf, percent } from "../core/words";
import { Icon } from "../ui/Icon";
import type { AnalysisProps } from "./Analysis";
import type { Moment, Performance, Report } from "./report";
import { luckInWords, nameOf, verdict } from "./words";

/** Returns whether the viewer can try this decision again. */
export const isOwnFault = (moment: Moment, you: number | null) =>
  moment.seat === you && !!moment.decision?.better;

/** A bar from `from` to `to`, on a scale of 0 to 1. */
function Bar({ from, to, tone }: { from: number; to: number; tone: string }) {
  const [left, right] = [Math.max(0, Math.min(from, to)), Math.min(1, Math.max(from, to))];
  return (
    <span class={`analysis-bar ${tone}`} aria-hidden="true">
      <i style={{ left: `${100 * left}%`, width: `${100 * (right - left)}%` }} />
    </span>
  );
}

function tally({ grades, too_close }: Performance): string {
  const graded = Object.values(grades).reduce((sum, count) => sum + count, 0);
  const faults = [
    grades.blunder && tn("{count} blunder", "{count} blunders", grades.blunder),
    grades.mistake && tn("{count} mistake", "{count} mistakes", grades.mistake),
    grades.inaccuracy && tn("{count} inaccuracy", "{count} inaccuracies", grades.inaccuracy),
  ].filter((count) => typeof count === "string");
  const counted = faults.length
    ? tn("{count} decision graded, with {faults}.", "{count} decisions graded, with {faults}.", graded, {
        faults: listOf(faults),
      })
    : tn(
        "{count} decision graded, with no clear mistake.",
        "{count} decisions graded, with no clear mistake.",
        graded,
      );
  const close = tn("{count} was too close to call.", "{count} were too close to call.", too_close);
  return too_close ? `${counted} ${close}` : counted;
}

export function Overview({ frame, report, seat, setSeat, show }: AnalysisProps & { report: Report }) {
  const chosen = report.players[seat] as Performance;
  const { worst } = chosen;
  return (
    <>
      <p class="analysis-verdict">{verdict(report, frame, seat)}</p>
      <table class="analysis-players">
        <thead>
          <tr>
            <th scope="col">{t("Player")}</th>
            <th scope="col">{t("Accuracy")}</th>
            <th scope="col">{t("Luck")}</th>
          </tr>
        </thead>
        <tbody>
          {report.players.map(({ accuracy, luck }, of) => (
            <tr key={of}>
              <th scope="row">
                <label class="check">
                  <input type="radio" name="analysed" checked={of === seat} onChange={() => setSeat(of)} />
                  {nameOf(frame, of)}
                </label>
              </th>
              <td>
                {accuracy === null ? "–" : percent(accuracy)}
                <Bar from={0} to={accuracy ?? 0} tone="" />
              </td>
              <td>
                {luckInWords(luck, frame.players.length)}
                <Bar from={0.5} to={0.5 + luck / 2} tone={luck < 0 ? "centred against" : "centred"} />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      <p>{tally(chosen)}</p>
      <div class="analysis-actions">
        {worst !== null && (
          <button type="button" class="button" onClick={() => show(worst - 1)}>
            {t("Go to the worst decision")}
          </button>
        )}
        {seat === frame.seat && report.moments.some((moment) => isOwnFault(moment, seat)) && (
          <a class="button primary" href={`/m/${frame.id}/again/`}>
            <Icon name="repeat" /> {t("Try your mistakes again")}
          </a>
        )}
      </div>
    </>
  );
}
