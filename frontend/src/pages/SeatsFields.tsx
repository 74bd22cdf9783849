import { t } from "../core/language";
import { BOT_NAMES, LEVELS } from "../core/levels";
import type { GameInfo } from "../core/protocol";
import { duration } from "../core/words";
import { Choices } from "../ui/Choices";
import { NicknameField } from "../ui/NicknameField";
import { GrowsSwitch, SeatStepper } from "../ui/SeatControls";

const CLOCKS = [5, 10, 15, 30, 60, 120, 300, 3600, 86400];

export interface Seating {
  /** Every seat but the host's: "open", or "bot:" and a level. */
  others: string[];
  clock: number;
  unlisted: boolean;
  grows: boolean;
}

export function SeatsFields({
  game,
  others,
  clock,
  unlisted,
  grows,
  onChange,
}: Seating & { game: GameInfo; onChange(change: Partial<Seating>): void }) {
  const resize = (players: number) =>
    onChange({ others: [...others, others.at(-1) ?? "open"].slice(0, players - 1) });
  return (
    <section class="panel stack">
      <div class="row spread">
        <h2>{t("Players")}</h2>
        <SeatStepper
          noun="player"
          count={others.length + 1}
          fewest={game.min_seats}
          most={game.max_seats}
          onChange={resize}
        />
      </div>
      <div class="grid seat-choices">
        <p class="check">{t("You, and…")}</p>
        {others.map((seat, index) => (
          <select
            key={index}
            aria-label={t("Player {number}", { number: index + 2 })}
            value={seat}
            onChange={(event) => onChange({ others: others.with(index, event.currentTarget.value) })}
          >
            <option value="open">{t("A person")}</option>
            {LEVELS.map(([level]) => (
              <option key={level} value={`bot:${level}`}>
                {BOT_NAMES[level]}
              </option>
            ))}
          </select>
        ))}
      </div>
      {others.includes("open") && (
        <GrowsSwitch grows={grows} onChange={(value) => onChange({ grows: value })} />
      )}
      <Choices
        label={t("Who can find it")}
        choices={[
          [true, t("Only with the link")],
          [false, t("Anyone")],
        ]}
        value={unlisted}
        onChange={(value) => onChange({ unlisted: value })}
      />
      <div class="grid options">
        <label class="field">
          {t("Time for each move")}
          <select value={clock} onChange={(event) => onChange({ clock: Number(event.currentTarget.value) })}>
            {CLOCKS.map((seconds) => (
              <option key={seconds} value={seconds}>
                {duration(seconds)}
              </option>
            ))}
          </select>
        </label>
        <NicknameField />
      </div>
    </section>
  );
}
