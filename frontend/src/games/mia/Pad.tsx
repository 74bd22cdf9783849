// The score pad of Mia: a matchstick for each life, and the order of the rolls.

import "./pad.css";
import { fromSeat } from "../../core/editor";
import { t, tc, tn } from "../../core/language";
import type { Entering, PadModule, PadProps } from "../../core/pad";
import { Matchsticks } from "../../ui/Matchsticks";
import type { View } from "./types";

const MIA = tc("the best roll, in 3 letters", "Mia");

function SeatButtons({ view, scores, names, seat, enter }: Entering<View> & { seat: number }) {
  const player = names[seat] ?? "";
  const lose = (count: number) => {
    const text = tn("{player} lost {count} life.", "{player} lost {count} lives.", count, { player });
    return (
      <button
        type="button"
        class="button square figure"
        aria-label={tn("{player} loses {count} life", "{player} loses {count} lives", count, { player })}
        disabled={!scores[seat]}
        onClick={() => enter({ entry: { seat, lives: -count }, text, change: -count })}
      >
        {`−${count}`}
      </button>
    );
  };
  const uncovered = t("{player} uncovered a real Mia.", { player });
  return (
    <span class="mia-pad-buttons">
      {lose(1)}
      {view.rules.double_stakes !== "never" && lose(2)}
      {view.rules.uncover && (
        <button
          type="button"
          class="button square"
          aria-label={`${MIA}: ${uncovered}`}
          disabled={!scores[seat]}
          onClick={() => enter({ entry: { seat, rule: "uncover" }, text: uncovered })}
        >
          {MIA}
        </button>
      )}
    </span>
  );
}

function Status({ view: { ladder }, toAct, names }: PadProps<View>) {
  return (
    <div class="mia-pad-status">
      <p>{toAct !== null && t("{player} opens the round.", { player: names[toAct] ?? "" })}</p>
      <ol class="mia-pad-ladder" aria-label={t("The order of the rolls, lowest first")}>
        {ladder.map((value, index) => (
          <li key={value} class={`figure ${value % 11 ? "" : "double"}`}>
            {index === ladder.length - 1 ? MIA : value}
          </li>
        ))}
      </ol>
    </div>
  );
}

export default {
  Score: ({ view, scores, seat }) => <Matchsticks left={scores[seat] ?? 0} of={view.rules.lives} />,
  SeatButtons,
  position: ({ scores }, seat) => ({ lives: fromSeat(scores, seat) }),
  Status,
} satisfies PadModule<View>;
