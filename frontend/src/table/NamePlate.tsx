import { useEffect } from "preact/hooks";
import { t, tn } from "../core/language";
import type { Player } from "../core/protocol";
import { roughly } from "../core/words";
import { Avatar } from "../ui/Avatar";
import { play } from "../ui/sound";
import { announce } from "../ui/toast";
import { withNumber } from "./names";
import { clockFace, useSecondsLeft } from "./time";

export interface Clock {
  deadline: string;
  seconds: number;
  /** The clock is hidden until it runs low, so that it does not hurry a newcomer. */
  quiet?: boolean;
}

interface Props {
  player: Player;
  name: string;
  acting: boolean;
  clock?: Clock;
  mine?: boolean;
  note?: string | null;
  onOpen?(): void;
}

const WARNING = 10;
const LOW = 120;

function Countdown({ player, clock, mine }: Props & { clock: Clock }) {
  const left = Math.min(useSecondsLeft(clock.deadline), clock.seconds);
  const warnAt = Math.min(WARNING, Math.ceil(clock.seconds / 2));
  useEffect(() => {
    if (mine && left === warnAt) announce(tn("{count} second left.", "{count} seconds left.", left));
    if (mine && left > 0 && left <= warnAt / 2) play("tick");
  }, [left]);
  if (mine && clock.quiet && left > LOW) return <Avatar player={player} />;
  return (
    <span class={`countdown ${left <= warnAt ? "urgent" : ""}`} style={{ "--left": left / clock.seconds }}>
      <Avatar player={player}>{clockFace(left)}</Avatar>
      <span class="visually-hidden">
        {left < LOW
          ? tn("{count} second left:", "{count} seconds left:", left)
          : t("{time} left:", { time: roughly(left) })}
      </span>
    </span>
  );
}

/** Shows who sits in a seat, whether it is their turn, and their clock. */
export function NamePlate(props: Props) {
  const { player, name, acting, clock, note } = props;
  const [stem, number] = withNumber(name);
  return (
    <button
      type="button"
      class={`plate ${acting ? "acting" : ""}`}
      onClick={props.onOpen}
      disabled={!props.onOpen}
      aria-haspopup={props.onOpen && "dialog"}
      data-speaker={player.name}
    >
      {acting && clock && player.kind !== "bot" ? (
        <Countdown {...props} clock={clock} />
      ) : (
        <Avatar player={player} />
      )}
      <span class="plate-name">
        <span class="one-line">{stem}</span>
        {number}
      </span>
      {note && <span class="plate-note one-line">{note}</span>}
      {player.marked && <span class="visually-hidden">{t("lost last")}</span>}
      {acting && <span class="visually-hidden">{props.mine ? t("Your turn") : t("to play")}</span>}
    </button>
  );
}
