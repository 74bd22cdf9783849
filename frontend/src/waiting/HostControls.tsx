import type { MatchProps } from "../core/extension";
import { t } from "../core/language";
import { LEVELS } from "../core/levels";
import { usePreference } from "../core/preferences";
import type { Level } from "../core/protocol";
import { Choices } from "../ui/Choices";
import { Icon } from "../ui/Icon";
import { GrowsSwitch, SeatStepper } from "../ui/SeatControls";
import { showError } from "../ui/toast";
import { useTask } from "../ui/useTask";
import { post } from "./requests";

export function Seats({ frame, game }: MatchProps) {
  const taken = frame.players.filter(({ kind }) => kind !== "open").length;
  const arrange = (change: object) => post(frame, "seats", change).catch(showError);
  return (
    <section class="panel stack">
      <div class="row spread">
        <h2>{t("Seats")}</h2>
        <SeatStepper
          noun="seat"
          count={frame.players.length}
          // Taking the last free seat away would start the match, and there is another button for that.
          fewest={Math.max(game.min_seats, taken + 1)}
          most={game.max_seats}
          onChange={(seats) => arrange({ seats })}
        />
      </div>
      <GrowsSwitch grows={frame.grows} onChange={(grows) => arrange({ grows })} />
      {taken > 1 && <p class="help">{t("To remove someone, tap them at the table.")}</p>}
    </section>
  );
}

export function Start({ frame, game }: MatchProps) {
  const [level, setLevel] = usePreference<Level>("level", "easy");
  const [busy, run] = useTask();
  const seated = frame.players.filter((player) => player.present).length;
  const start = (fill: Level | null) => run(() => post(frame, "start", { fill }));
  return (
    <section class="panel stack">
      <h2>{frame.grows ? t("Ready to play?") : t("Don’t want to wait?")}</h2>
      {seated >= game.min_seats && (
        <button type="button" class="button primary" aria-disabled={busy} onClick={() => start(null)}>
          {frame.away.length
            ? t("Start with the {count} who have a seat", { count: seated })
            : t("Start with the {count} who are here", { count: seated })}
        </button>
      )}
      {seated < frame.players.length && (
        <>
          <Choices label={t("Bots’ level")} hideLabel choices={LEVELS} value={level} onChange={setLevel} />
          <button type="button" class="button" aria-disabled={busy} onClick={() => start(level)}>
            <Icon name="bot" />
            {t("Fill the seats with bots")}
          </button>
        </>
      )}
    </section>
  );
}
