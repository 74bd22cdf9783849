import "./emblem.css";
import emblems from "discovered:emblems";

/** Draws a game's emblem, which is a picture of its pieces from its Emblem.tsx. The box is 10em by 7em. */
export function Emblem({ game }: { game: string }) {
  const StillLife = emblems[game];
  return (
    <div class="emblem" aria-hidden="true">
      {StillLife && <StillLife />}
    </div>
  );
}
