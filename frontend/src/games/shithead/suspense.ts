import { useEffect, useState } from "preact/hooks";
import { isQuick } from "../../table/pacer";
import { reducedMotion } from "../../ui/motion";
import type { Flipped, Props, View } from "./types";

/** How long a blind card trembles before it shows its face, in milliseconds. */
export const SUSPENSE = 900;

export const flipIn = ({ events }: Pick<Props, "events">) =>
  events.find((event): event is Flipped => event.type === "flipped");

export const isSuspenseful = (props: Props) =>
  props.fresh && props.recent.length > 1 && !!flipIn(props) && !reducedMotion() && !isQuick();

/** While a blind card is being turned, returns the previous view without that card. */
export function useSuspense(props: Props): View | undefined {
  const [revealed, setRevealed] = useState(0);
  const tense = isSuspenseful(props);
  useEffect(() => {
    if (!tense) return;
    const timer = setTimeout(() => setRevealed(props.seq), SUSPENSE);
    return () => {
      clearTimeout(timer);
      setRevealed(0);
    };
  }, [props.seq, tense]);

  const [flip, before] = [flipIn(props), props.recent.at(-2)?.view];
  if (!tense || revealed === props.seq || !flip || !before) return undefined;
  const players = before.players.map((player, seat) =>
    seat === flip.seat ? { ...player, blind: player.blind.filter((slot) => slot !== flip.slot) } : player,
  );
  return { ...before, players };
}
