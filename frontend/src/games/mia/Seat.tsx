import { t, tc } from "../../core/language";
import { Lives } from "./Lives";
import type { Props, View } from "./types";
import { shortly, showdownOnShow } from "./values";

/** Returns the last thing that a seat said in this round. */
function lastWords(view: View, seat: number): string | null {
  const showdown = showdownOnShow(view);
  if (showdown?.uncovered) return showdown.answerer === seat ? shortly(showdown.claim) : null;
  if (showdown)
    return showdown.challenger !== seat ? null : showdown.dice ? tc("speech bubble", "Liar!") : t("Gives in");
  const move = view.trail.findLast((made) => made.seat === seat);
  if (!move) return null;
  if (!move.value) return move.kind === "reroll" ? t("Twice") : t("Rolled");
  if (move.kind === "pass") return t("Passed");
  return move.kind === "raise" ? t("Up to {claim}", { claim: shortly(move.value) }) : shortly(move.value);
}

export function Seat(props: Props & { of: number }) {
  const { view, of } = props;
  const words = lastWords(view, of);
  const answers = view.claim?.answerer === of && !view.must_announce;
  const tone = answers ? "standing" : showdownOnShow(view) ? "challenge" : "";
  return (
    <div class="mia-seat">
      <Lives {...props} />
      {words && (
        <span key={words} class={`mia-words ${tone}`}>
          {words}
        </span>
      )}
    </div>
  );
}
