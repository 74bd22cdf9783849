import { t } from "../../core/language";
import { Card, cardName } from "../../ui/pieces";
import { bunches, type Placed } from "./cards";
import type { Roles } from "./types";

/** This many switches fit beside the Play button on a small phone. */
const MOST_SWITCHES = 5;

interface SameRankProps {
  roles: Roles;
  /** The held cards of the lifted rank. */
  sameRank: Placed[];
  lifted: number[];
  toggle(at: number): void;
}

function Switches({ sameRank, lifted, toggle }: SameRankProps) {
  return sameRank.map(({ card, at }) => (
    <button
      key={at}
      type="button"
      class="piece"
      aria-label={cardName(card)}
      aria-pressed={lifted.includes(at)}
      onClick={() => toggle(at)}
    >
      <Card card={card} mini label="" />
    </button>
  ));
}

/** Counts cards out of a bunch. They all do the same job, so only their number matters. */
function Counter({ sameRank, lifted, toggle }: SameRankProps) {
  const { card } = sameRank[0] as Placed;
  const chosen = sameRank.filter(({ at }) => lifted.includes(at));
  const button = (sign: string, label: string, next?: Placed) => (
    <button
      type="button"
      class="button square"
      aria-label={label}
      aria-disabled={!next}
      onClick={() => next && toggle(next.at)}
    >
      {sign}
    </button>
  );
  return (
    <span class="sh-counter">
      {button("−", t("One fewer like the {card}", { card: cardName(card) }), chosen.at(-1))}
      <span>
        <Card card={card} mini label="" />
        <b role="status">{chosen.length}</b>
      </span>
      {button(
        "+",
        t("One more like the {card}", { card: cardName(card) }),
        sameRank.find(({ at }) => !lifted.includes(at)),
      )}
    </span>
  );
}

/**
 * Chooses which cards of the lifted rank to play. Each has a switch, or each bunch a counter if there are
 * many.
 */
export function SameRank(props: SameRankProps) {
  const { roles, sameRank } = props;
  const cards = sameRank.map(({ card }) => card);
  return (
    <fieldset class="sh-kin" aria-label={t("Cards to play")}>
      {sameRank.length > MOST_SWITCHES ? (
        bunches(roles, cards).map((bunch) => (
          <Counter key={bunch[0].at} {...props} sameRank={bunch.map(({ at }) => sameRank[at] as Placed)} />
        ))
      ) : (
        <Switches {...props} />
      )}
    </fieldset>
  );
}
