import { t, tn } from "../core/language";
import { listOf } from "../core/words";
import { GradeBadge } from "./badges";
import type { Report } from "./report";
import { StepList } from "./StepList";
import { signed, verdict } from "./words";

interface Props {
  report: Report;
  seat: number;
  you: number | null;
  seq: number;
  seek(seq: number): void;
  tell(line: string): string;
}

export function PlayerFindings({ report: { moments, players }, seat, you, seq, seek, tell }: Props) {
  const player = players[seat];
  if (!player) return null;
  const { grades, worst } = player;
  const graded = moments.flatMap(({ seq, seat: actor, decision }) =>
    actor === seat && decision ? [{ at: seq - 1, ...decision }] : [],
  );
  const faults = [
    grades.blunder && tn("{count} blunder", "{count} blunders", grades.blunder),
    grades.mistake && tn("{count} mistake", "{count} mistakes", grades.mistake),
    grades.inaccuracy && tn("{count} inaccuracy", "{count} inaccuracies", grades.inaccuracy),
  ].filter((count) => typeof count === "string");

  return (
    <>
      <p>
        <strong>{verdict(player, seat === you ? null : tell(`{${seat}}`))}</strong>{" "}
        {faults.length
          ? tn(
              "{count} decision graded, with {faults}.",
              "{count} decisions graded, with {faults}.",
              graded.length,
              { faults: listOf(faults) },
            )
          : tn(
              "{count} decision graded, with no clear mistake.",
              "{count} decisions graded, with no clear mistake.",
              graded.length,
            )}
      </p>
      {worst !== null && (
        <button type="button" class="button" onClick={() => seek(worst - 1)}>
          {t("Go to the worst decision")}
        </button>
      )}
      <StepList
        title={t("Costly decisions")}
        seq={seq}
        seek={seek}
        entries={graded
          .filter(({ grade }) => grade !== "best" && grade !== "good")
          .sort((one, other) => other.cost - one.cost)
          .map(({ at, text, cost, grade }) => ({
            at,
            text: tell(text),
            change: signed(-cost),
            badge: <GradeBadge grade={grade} />,
          }))}
      />
      <StepList
        title={t("Turning points")}
        seq={seq}
        seek={seek}
        entries={player.turning_points.map(({ seq: at, swing }) => ({
          at,
          text: tell(moments[at - 1]?.own_log ?? moments[at - 1]?.log ?? ""),
          change: signed(swing),
        }))}
      />
    </>
  );
}
