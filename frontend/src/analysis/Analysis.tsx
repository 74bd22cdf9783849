import { useEffect, useRef, useState } from "preact/hooks";
import { type ApiError, api } from "../core/api";
import type { MatchProps, ReplayProps } from "../core/extension";
import { t } from "../core/language";
import { percent } from "../core/words";
import { Icon } from "../ui/Icon";
import { useTask } from "../ui/useTask";
import { MethodBadge } from "./badges";
import { Findings } from "./Findings";
import type { Progress } from "./report";

const POLL = 700;
// Behind other people's analyses, or after a failure.
const SLOWEST_POLL = 5000;

const AT_ONCE = "analyse";

/** For the result screen: straight to the analysis. */
export const AnalysisLink = ({ frame }: MatchProps) =>
  frame.status === "finished" ? (
    <a class="button quiet" href={`/m/${frame.id}/replay/?${AT_ONCE}`}>
      <Icon name="chart" /> {t("Was it luck or skill?")}
    </a>
  ) : null;

export function Analysis(props: ReplayProps) {
  const { frame } = props;
  const path = `matches/${frame.id}/analysis/`;
  const [job, setJob] = useState<Progress>();
  const [busy, run] = useTask();
  const unsettled = frame.status === "finished" && (!job || job.status === "working");

  useEffect(() => {
    if (!unsettled) return;
    let timer = 0;
    let wanted = true;
    let [pause, progress] = [POLL, -1];
    const lookIn = (wait: number) => {
      if (wanted) timer = setTimeout(look, wait);
    };
    const look = () =>
      api<Progress>(path).then(
        (found) => {
          if (wanted) setJob(found);
          pause = found.progress > progress ? Math.max(POLL, pause / 2) : Math.min(SLOWEST_POLL, pause * 1.5);
          progress = found.progress;
          lookIn(pause);
        },
        (error: ApiError) => error.code === "no_analysis" || lookIn(SLOWEST_POLL),
      );
    look();
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [path, unsettled]);

  const ask = () => run(() => api<Progress>(path, "POST").then(setJob));
  const panel = useRef<HTMLElement>(null);
  useEffect(() => {
    if (!job || !new URLSearchParams(location.search).has(AT_ONCE)) return;
    panel.current?.scrollIntoView();
    if (job.status === "none") ask();
  }, [!job]);

  if (!job) return null;
  return (
    <section ref={panel} class="analysis panel stack" aria-label={t("Analysis")}>
      <header class="row spread">
        <h2>{job.report ? t("Analysis") : t("Luck or skill?")}</h2>
        {job.report && <MethodBadge method={job.report.method} />}
      </header>
      {job.report ? (
        <Findings {...props} report={job.report} />
      ) : job.status === "working" ? (
        <label class="analysis-progress">
          {job.progress
            ? t("Weighing every decision… {progress}", { progress: percent(job.progress) })
            : t("Waiting for the coach…")}
          <progress value={job.progress} />
        </label>
      ) : (
        <>
          {job.status === "failed" ? (
            <p class="notice error">{t("The analysis stopped before the end. You can try again.")}</p>
          ) : (
            <p class="muted">{t("Have every decision graded, and see where the match was won and lost.")}</p>
          )}
          <button type="button" class="button primary" disabled={busy} onClick={ask}>
            <Icon name="chart" /> {t("Analyse this match")}
          </button>
        </>
      )}
    </section>
  );
}
