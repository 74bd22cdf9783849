import { useMemo } from "preact/hooks";
import { t } from "../core/language";
import { percent, say } from "../core/words";
import { LineChart } from "../ui/LineChart";
import type { AnalysisProps } from "./Analysis";
import { GradeBadge } from "./badges";
import { Overview } from "./Overview";
import { isFault, turnOf } from "./report";
import { StepList } from "./StepList";
import { nameOf, signed } from "./words";

/** Shows what the analysis has found so far. The parts about the whole match wait for the final report. */
export function Findings(props: AnalysisProps) {
  const { frame, seq, seek, show, seat } = props;
  const { moments, report } = props.analysis;
  const tell = (line: string) => say(line, frame.players);
  const series = useMemo(
    () =>
      frame.players.map(({ chair }, of) => ({
        name: nameOf(frame, of),
        chair,
        values: Array.from({ length: frame.seq }, (_, at) => moments[at]?.chances[of] ?? Number.NaN),
      })),
    [moments],
  );
  const faults = moments
    .flatMap(({ seq, seat: by, decision }) =>
      by === seat && isFault(decision) ? { at: seq - 1, turn: turnOf(moments, seq), ...decision } : [],
    )
    .sort((one, other) => (report ? other.cost - one.cost : 0));
  const list = { seq, seek: show };

  return (
    <>
      {report && <Overview {...props} report={report} />}
      <LineChart
        label={t("Chance of winning")}
        series={series}
        range={[0, 1]}
        format={percent}
        at={seq - 1}
        onPick={(index) => seek(index + 1)}
      />
      <StepList
        {...list}
        title={t("Costly decisions")}
        open={!report || undefined}
        entries={faults.map(({ at, turn, situation, played, text, reason, cost, grade }) => ({
          at,
          heading: tell(
            situation
              ? t("Turn {turn}, {situation}: {played}.", { turn, situation, played })
              : t("Turn {turn}: {played}.", { turn, played }),
          ),
          text: tell(reason ?? text),
          change: signed(-cost),
          badge: <GradeBadge grade={grade} />,
        }))}
      />
      <StepList
        {...list}
        title={t("Turning points")}
        entries={(report?.players[seat]?.turning_points ?? []).map(({ seq: at, swing }) => ({
          at,
          text: tell(moments[at - 1]?.own_log ?? moments[at - 1]?.log ?? ""),
          change: signed(swing),
        }))}
      />
      <StepList
        {...list}
        title={t("With hindsight")}
        open={report ? undefined : false}
        entries={moments.flatMap(({ seq, remark, own_remark }) =>
          remark ? { at: seq - 1, text: tell(own_remark ?? remark) } : [],
        )}
      />
      {report && (
        <p class="small muted">
          {report.method.note}{" "}
          {t(
            "Decisions are graded on what the player could know; the chart has hindsight. Luck is how much better or worse than usual the cards or dice fell.",
          )}
        </p>
      )}
    </>
  );
}
