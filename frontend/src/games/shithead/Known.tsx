import type { Size } from "../../core/game";
import { useSize } from "../../table/useSize";
import { Card } from "../../ui/pieces";
import { bunches } from "./cards";
import type { Roles } from "./types";

/** The least width at which a card can be read, and a card's height as a multiple of its width. */
const LEAST = 15;
const TALL = 1.36;

/** Returns the widest places that hold this many cards, or else as many of the narrowest as fit. */
function places([width, height]: Size, count: number) {
  const widths = [1, 2, 3].map((rows) => Math.min(height / rows / TALL, width / Math.ceil(count / rows)));
  const place = Math.floor(Math.max(LEAST, ...widths));
  return { place, fit: Math.floor(width / place) * Math.floor(height / (place * TALL)) };
}

/** Shows the cards that are known to be in a hand. Those that do not fit are a tap away. */
export function Known({ roles, cards }: { roles: Roles; cards: string[] }) {
  const [ref, size = [0, 0]] = useSize<HTMLSpanElement>();
  const all = bunches(roles, cards);
  const { place, fit } = places(size, all.length || 1);
  const shown = all.length > fit ? all.slice(0, Math.max(0, fit - 1)) : all;
  const left = cards.length - shown.flat().length;
  return (
    <span ref={ref} class="sh-known" style={{ "--place": `${place}px` }}>
      {shown.map(([{ card, at }, ...more]) => (
        <span key={at} data-count={more.length ? more.length + 1 : undefined}>
          <Card card={card} mini label="" />
        </span>
      ))}
      {shown.length > 0 && left > 0 && <b>+{left}</b>}
    </span>
  );
}
