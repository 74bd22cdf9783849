import { LEVELS } from "../core/levels";
import type { GameInfo } from "../core/protocol";
import { duration } from "../core/words";
import { Choices } from "../ui/Choices";
import { IconButton } from "../ui/IconButton";
import { NicknameField } from "../ui/NicknameField";

const CLOCKS = [5, 10, 15, 30, 60, 120, 300, 3600, 86400];

export interface Seating {
  /** Every seat but the host's: "open", or "bot:" and a level. */
  others: string[];
  clock: number;
  unlisted: boolean;
}

export function SeatsFields({
  game,
  others,
  clock,
  unlisted,
  onChange,
}: Seating & { game: GameInfo; onChange(change: Partial<Seating>): void }) {
  const players = others.length + 1;
  const [fewest, most] = [players <= game.min_seats, players >= game.max_seats];
  return (
    <section class="panel stack">
      <div class="row spread">
        <h2>Players</h2>
        <div class="stepper">
          <IconButton
            icon="minus"
            label="One player fewer"
            disabled={fewest}
            onClick={() => fewest || onChange({ others: others.slice(0, -1) })}
          />
          <output class="figure" aria-label="Players">
            {players}
          </output>
          <IconButton
            icon="plus"
            label="One player more"
            disabled={most}
            onClick={() => most || onChange({ others: [...others, others.at(-1) ?? "open"] })}
          />
        </div>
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
