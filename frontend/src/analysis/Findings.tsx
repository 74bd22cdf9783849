import { useMemo, useRef, useState } from "preact/hooks";
import type { ReplayProps } from "../core/extension";
import { t } from "../core/language";
import { percent, say } from "../core/words";
import { LineChart } from "../ui/LineChart";
import { useMedia } from "../ui/useMedia";
import { PlayerFindings } from "./PlayerFindings";
import type { Report } from "./report";
import { StepList } from "./StepList";
import { Upcoming } from "./Upcoming";
import { signed } from "./words";

export function Findings({ frame, seq, seek, report }: ReplayProps & { report: Report }) {
  const { moments, players, method } = report;
  const [chosen, setChosen] = useState(frame.seat ?? 0);
  const tell = (line: string) => say(line, frame.players);
  const name = (seat: number) => (seat === frame.seat ? t("You") : tell(`{${seat}}`));
  const series = useMemo(
    () =>
      players.map((_, seat) => ({
        name: name(seat),
        chair: frame.players[seat]?.chair,
        values: moments.map((m) => m.chances[seat] ?? 0),
      })),
    [report],
  );
  const remarks = moments.filter(({ remark }) => remark);
  const anyForfeit = players.some(({ forfeits }) => forfeits);
  const upcoming = useRef<HTMLDivElement>(null);
  const underTheTable = useMedia("(width < 60rem)");

  function show(at: number) {
    seek(at);
    if (underTheTable) upcoming.current?.scrollIntoView({ block: "end" });
  }

  return (
    <>
      {/* A decision is shown with the table as its player faced it: one step earlier. */}
      <div ref={upcoming} class="analysis-upcoming">
        <Upcoming moment={moments[seq]} you={frame.seat} tell={tell} />
      </div>
      <LineChart
        label={t("Chance of winning")}
        series={series}
        range={[0, 1]}
        format={percent}
        at={seq - 1}
        onPick={(index) => seek(index + 1)}
      />
      <table class="analysis-players" data-forfeits={anyForfeit}>
        <thead>
          <tr>
            <th scope="col">{t("Player")}</th>
            {[t("Accuracy"), t("Skill"), t("Luck"), ...(anyForfeit ? [t("Forfeit")] : [])].map((heading) => (
              <th key={heading} scope="col" class="numeric">
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {players.map(({ accuracy, skill, luck, forfeits }, seat) => (
            <tr key={seat}>
              <th scope="row">
                <label class="check">
                  <input
                    type="radio"
                    name="analysed"
                    checked={seat === chosen}
                    onChange={() => setChosen(seat)}
                  />
                  {name(seat)}
                </label>
              </th>
              <td class="numeric">{accuracy === null ? "–" : percent(accuracy)}</td>
              {[skill, luck, ...(anyForfeit ? [forfeits] : [])].map((change, column) => (
                <td key={column} class="numeric">
                  {signed(change)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      <PlayerFindings report={report} seat={chosen} you={frame.seat} seq={seq} seek={show} tell={tell} />
      <StepList
        title={t("With hindsight")}
        seq={seq}
        seek={show}
        entries={remarks.map((moment) => ({
          at: moment.seq - 1,
          text: tell(moment.own_remark ?? moment.remark ?? ""),
        }))}
      />
      <p class="small muted">
        {method.note}{" "}
        {t(
          "Decisions are graded on what the player could know; the chart has hindsight. Skill and luck are in points of win chance.",
        )}
      </p>
    </>
  );
}
