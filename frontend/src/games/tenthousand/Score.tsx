import { t } from "../../core/language";
import { number } from "../../core/words";
import { colourOfChair } from "../../ui/colours";
import { Icon } from "../../ui/Icon";
import { choice } from "./choice";
import { Dice } from "./Dice";
import { progress } from "./standing";
import type { Props } from "./types";

type SeatProps = Props & { of: number };

/** Shows what a seat did last: it banked, went bust, or rolled for the start. */
export function LastTurn({ view, recent, exercise, of }: SeatProps) {
  const banked = view.last_turns[of] ?? null;
  // In an exercise the viewer did not see those turns, and a "Bust" would seem to be about this roll.
  if (exercise || view.left.includes(of)) return <span class="tt-last" />;
  if (banked) return <span class="tt-last good">+{number(banked)}</span>;
  if (banked === 0) return <span class="tt-last bad">{view.busts[of] === 2 ? t("Bust ×2") : t("Bust")}</span>;
  const rollOffs = recent.at(-1)?.events.filter((event) => event.type === "rolled_off") ?? [];
  const faces = rollOffs.flatMap(({ seats, dice }) => dice[seats.indexOf(of)] ?? []);
  return <span class="tt-last">{faces.length > 0 && <Dice faces={faces.slice(-3)} />}</span>;
}

/** Draws a seat's progress to the target: solid for what is banked, and striped for what is at stake. */
export function Track(props: SeatProps & { rivals?: boolean }) {
  const { view, of, players, rivals } = props;
  const colourOf = (seat: number) => colourOfChair(players[seat]?.chair ?? 0);
  const score = view.scores[of] ?? 0;
  const atStake = view.turn === of ? choice(props).total : 0;
  return (
    <div class="tt-track" style={{ "--colour": colourOf(of) }} aria-hidden="true">
      <span class="tt-at-stake" style={{ width: progress(view, score + atStake) }} />
      <span class="tt-safe" style={{ width: progress(view, score) }} />
      {rivals &&
        view.scores.map(
          (theirs, seat) =>
            seat !== of &&
            !view.left.includes(seat) && (
              <span
                key={seat}
                class="tt-peg"
                style={{ left: progress(view, theirs), "--colour": colourOf(seat) }}
              />
            ),
        )}
    </div>
  );
}

export function Score({ view, of }: SeatProps) {
  const score = view.scores[of] ?? 0;
  const leads = view.scores.every((other, seat) => seat === of || other < score);
  return (
    <span class="tt-score figure">
      {leads && <Icon name="trophy" label={t("In the lead:")} />}
      {view.left.includes(of) ? "–" : number(score)}
    </span>
  );
}

export const Seat = (props: SeatProps) => (
  <div class="tt-seat">
    <Score {...props} />
    <Track {...props} />
    <LastTurn {...props} />
  </div>
);
