import { GradeBadge } from "./badges";
import type { Moment } from "./report";

/** The verdict on the move that comes next. */
export function Upcoming({ moment, tell }: { moment?: Moment; tell(line: string): string }) {
  if (!moment) return <p class="muted">The match is over. Step back to see each move graded.</p>;
  const { seat, decision, remark } = moment;
  return (
    <>
      <p>
        {decision && <GradeBadge grade={decision.grade} />}{" "}
        <strong>{tell(`{${seat}}'s next move${decision ? `: ${decision.played}` : ""}`)}</strong>
      </p>
      {decision ? <p>{tell(decision.text)}</p> : <p class="muted">Nothing to grade here.</p>}
      {moment.timed_out && <p class="muted">The clock ran out, so the move was made automatically.</p>}
      {remark && <p class="muted">{tell(remark)}</p>}
    </>
  );
}
