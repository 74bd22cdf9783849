import { t } from "../core/language";
import { GradeBadge } from "./badges";
import type { Moment } from "./report";

interface Props {
  moment?: Moment;
  you: number | null;
  tell(line: string): string;
}

/** The verdict on the move that comes next. */
export function Upcoming({ moment, you, tell }: Props) {
  if (!moment) return <p class="muted">{t("The match is over. Step back to see each move graded.")}</p>;
  const { seat, decision } = moment;
  const remark = moment.own_remark ?? moment.remark;
  const heading =
    seat === you ? t("Your next move") : t("{player}'s next move", { player: tell(`{${seat}}`) });
  return (
    <>
      <p>
        {decision && <GradeBadge grade={decision.grade} />}{" "}
        <strong>{decision ? `${heading}: ${tell(decision.played)}` : heading}</strong>
      </p>
      {decision ? <p>{tell(decision.text)}</p> : <p class="muted">{t("Nothing to grade here.")}</p>}
      {moment.timed_out && <p class="muted">{t("The clock ran out, so the move was made automatically.")}</p>}
      {remark && <p class="muted">{tell(remark)}</p>}
    </>
  );
}
