// What the coach says, right under the table.

import { t } from "../core/language";
import { capitalised, say } from "../core/words";
import { Icon } from "../ui/Icon";
import { IconButton } from "../ui/IconButton";
import { type AnalysisProps, Working } from "./Analysis";
import { GradeBadge } from "./badges";
import { isOwnFault } from "./Overview";
import { isFault, type Moment } from "./report";
import { nameOf, signed, verdict } from "./words";

function OnMove({ frame, moment }: AnalysisProps & { moment: Moment }) {
  const { seat, decision } = moment;
  const tell = (line: string) => say(line, frame.players);
  const remark = moment.own_remark ?? moment.remark;
  return (
    <>
      {decision && seat !== null ? (
        <>
          <p>
            <GradeBadge grade={decision.grade} tooClose={decision.too_close} />{" "}
            <b>{`${nameOf(frame, seat)}: ${tell(decision.played)}`}</b>{" "}
            {decision.reason && <span class="muted coach-cost">{signed(-decision.cost)}</span>}
          </p>
          <p>
            {decision.reason && tell(decision.reason)}{" "}
            <span class={`muted ${decision.reason ? "coach-figures" : ""}`}>
              {capitalised(tell(decision.text))}
            </span>
          </p>
        </>
      ) : (
        <p class="muted">{t("Nothing to grade here.")}</p>
      )}
      {moment.timed_out && <p class="muted">{t("The clock ran out, so the move was made automatically.")}</p>}
      {remark && <p class="muted">{tell(remark)}</p>}
    </>
  );
}

/** Shows the verdict on the next move. With `whole`, and at the last step, it is on the whole match. */
export function Verdict(props: AnalysisProps & { whole: boolean }) {
  const { frame, seq, seat, show, whole } = props;
  const { job, report, moments } = props.analysis;
  const moment = whole ? undefined : moments[seq];
  const faults = moments.filter((each) => each.seat === seat && isFault(each.decision));
  const next =
    faults.find((each) => moment && each.seq > moment.seq) ?? (report || !moment ? faults[0] : undefined);
  return (
    <section class="coach panel" aria-label={t("The coach’s verdict")}>
      <div>
        {moment ? (
          <OnMove {...props} moment={moment} />
        ) : report ? (
          <p class="analysis-verdict">{verdict(report, frame, seat)}</p>
        ) : (
          <Working progress={job?.progress ?? 0} />
        )}
      </div>
      <div>
        {next && !moment && (
          <button type="button" class="button primary" onClick={() => show(next.seq - 1)}>
            {t("First mistake")}
          </button>
        )}
        {moment && (
          <IconButton
            icon="next"
            label={t("Next mistake")}
            disabled={!next || next === moment}
            onClick={() => next && show(next.seq - 1)}
          />
        )}
        {report && moment && isOwnFault(moment, frame.seat) && (
          <a
            class="button quiet square"
            href={`/m/${frame.id}/again/#${moment.seq}`}
            aria-label={t("Try it again")}
            title={t("Try it again")}
          >
            <Icon name="repeat" />
          </a>
        )}
      </div>
    </section>
  );
}
