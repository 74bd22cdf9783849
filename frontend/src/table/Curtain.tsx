// On a shared phone, this stands in place of a hand, and names whoever is to take the phone.

import "./curtain.css";
import { useEffect, useState } from "preact/hooks";
import { t } from "../core/language";
import type { Frame } from "../core/protocol";
import { Avatar } from "../ui/Avatar";
import { beckon } from "../ui/sound";

/** The button waits this many milliseconds, so that the last player's double tap cannot press it. */
const ARMED_AFTER = 600;

interface Props {
  frame: Frame;
  /** Whose turn it is, in words. */
  headline: string;
  onShow(seat: number): void;
}

export function Curtain({ frame, headline, onShow }: Props) {
  const seat = frame.paused_until ? undefined : frame.to_act.find((each) => frame.seats.includes(each));
  const player = frame.players[seat ?? -1];
  const [armed, setArmed] = useState<number>();
  useEffect(() => {
    if (seat !== undefined) beckon(0.3);
    const timer = setTimeout(setArmed, ARMED_AFTER, seat);
    return () => clearTimeout(timer);
  }, [seat]);
  if (seat === undefined || !player)
    return (
      <div class="curtain">
        <p>{headline}</p>
      </div>
    );
  return (
    <div class="curtain">
      <p role="status">
        <Avatar player={player} /> <b>{t("Pass the phone to {player}", { player: player.name })}</b>
      </p>
      <button
        type="button"
        class="button primary large"
        disabled={armed !== seat}
        onClick={() => onShow(seat)}
      >
        <span class="one-line">{t("I am {name}", { name: player.name })}</span>
      </button>
    </div>
  );
}
