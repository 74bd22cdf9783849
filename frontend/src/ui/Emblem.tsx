import "./emblem.css";
import emblems from "discovered:emblems";

/** A still life of a game's pieces, from its folder's Emblem.tsx. Size one in `em`: the box is 10em by 7em. */
export function Emblem({ game }: { game: string }) {
  const StillLife = emblems[game];
  return (
    <div class="emblem" aria-hidden="true">
      {StillLife && <StillLife />}
    </div>
  );
}
