import { listOf, plural } from "../core/words";
import { GradeBadge } from "./badges";
import type { Report } from "./report";
import { StepList } from "./StepList";
import { signed, verdict } from "./words";

interface Props {
  report: Report;
  seat: number;
  seq: number;
  seek(seq: number): void;
  tell(line: string): string;
}

export function PlayerFindings({ report: { moments, players }, seat, seq, seek, tell }: Props) {
  const player = players[seat];
  if (!player) return null;
  const { grades, worst } = player;
  const graded = moments.flatMap(({ seq, seat: actor, decision }) =>
    actor === seat && decision ? [{ at: seq - 1, ...decision }] : [],
  );
  const faults = [
    grades.blunder && plural(grades.blunder, "blunder"),
    grades.mistake && plural(grades.mistake, "mistake"),
    grades.inaccuracy && plural(grades.inaccuracy, "inaccuracy", "inaccuracies"),
  ].filter((count) => typeof count === "string");

  return (
    <>
      <p>
        <strong>{tell(verdict(player, seat))}</strong> {plural(graded.length, "decision")} graded, with{" "}
        {faults.length ? listOf(faults) : "no clear mistake"}.
      </p>
      {worst !== null && (
        <button type="button" class="button" onClick={() => seek(worst - 1)}>
          Go to the worst decision
        </button>
      )}
      <StepList
        title="Costly decisions"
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
        title="Turning points"
        seq={seq}
        seek={seek}
        entries={player.turning_points.map(({ seq: at, swing }) => ({
          at,
          text: tell(moments[at - 1]?.log ?? ""),
          change: signed(swing),
        }))}
      />
    </>
  );
}
