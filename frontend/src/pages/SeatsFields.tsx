import { LEVELS } from "../core/levels";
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
        <h2>Players</h2>
        <SeatStepper
          noun="player"
          count={others.length + 1}
          fewest={game.min_seats}
          most={game.max_seats}
          onChange={resize}
        />
      </div>
      <div class="grid seat-choices">
        <p class="check">You, and…</p>
        {others.map((seat, index) => (
          <select
            key={index}
            aria-label={`Player ${index + 2}`}
            value={seat}
            onChange={(event) => onChange({ others: others.with(index, event.currentTarget.value) })}
          >
            <option value="open">A person</option>
            {LEVELS.map(([level, label]) => (
              <option key={level} value={`bot:${level}`}>
                {label} bot
              </option>
            ))}
          </select>
        ))}
      </div>
      {others.includes("open") && (
        <GrowsSwitch grows={grows} onChange={(value) => onChange({ grows: value })} />
      )}
      <Choices
        label="Who can find it"
        choices={[
          [true, "Only with the link"],
          [false, "Anyone"],
        ]}
        value={unlisted}
        onChange={(value) => onChange({ unlisted: value })}
      />
      <div class="grid options">
        <label class="field">
          Time for each move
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
