import { t } from "../../core/language";
import { Lives } from "./Lives";
import type { Props, View } from "./types";
import { showdownOnShow, spoken } from "./values";

/** The last thing that a seat said in this round. */
function lastWords(view: View, seat: number): string | null {
  const showdown = showdownOnShow(view);
  if (showdown) return showdown.challenger !== seat ? null : showdown.dice ? t("Liar!") : t("Gives in");
  const move = view.trail.findLast((made) => made.seat === seat);
  if (!move) return null;
  if (!move.value) return t("Rolled");
  if (move.kind === "pass") return t("Passed");
  return move.kind === "raise" ? t("Up to {claim}", { claim: spoken(move.value) }) : spoken(move.value);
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
