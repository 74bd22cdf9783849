import "./analysis.css";
import type { MatchProps } from "../core/extension";
import { t } from "../core/language";
import { percent } from "../core/words";
import { Icon } from "../ui/Icon";
import { MethodBadge } from "./badges";
import { Findings } from "./Findings";
import type { Analysed } from "./useAnalysis";

export interface AnalysisProps extends MatchProps {
  analysis: Analysed;
  /** The step on show. A decision is shown with the table as its player faced it, one step earlier. */
  seq: number;
  seek(seq: number): void;
  /** Seeks, and brings the table into view. */
  show(seq: number): void;
  /** The seat whose play is being reviewed. */
  seat: number;
  setSeat(seat: number): void;
}

export function Working({ progress }: { progress: number }) {
  return (
    <label class="analysis-progress">
      {progress
        ? t("Weighing every decision… {progress}", { progress: percent(progress) })
        : t("Waiting for the coach…")}
      <progress value={progress} />
    </label>
  );
}

export function Analysis(props: AnalysisProps) {
  const { job, report, moments, ask, asking } = props.analysis;
  if (!job) return null;
  return (
    <section class="analysis panel stack" aria-label={t("Analysis")}>
      <header class="row spread">
        <h2>{report ? t("Analysis") : t("Luck or skill?")}</h2>
        {report && <MethodBadge method={report.method} />}
      </header>
      {job.status === "working" ? (
        <Working progress={job.progress} />
      ) : (
        !report && (
          <>
            {job.status === "failed" ? (
              <p class="notice error">{t("The analysis stopped before the end. You can try again.")}</p>
            ) : (
              <p class="muted">
                {t("Have every decision graded, and see where the match was won and lost.")}
              </p>
            )}
            <button type="button" class="button primary" disabled={asking} onClick={ask}>
              <Icon name="chart" /> {t("Analyse this match")}
            </button>
          </>
        )
      )}
      {moments.length > 0 && <Findings {...props} />}
    </section>
  );
}
