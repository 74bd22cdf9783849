import { t } from "../../core/language";
import { rankName } from "../../ui/pieces";
import { rankOf } from "./cards";
import { SameRank } from "./SameRank";
import type { Action, SeatedProps } from "./types";
import { can, jumpOf, priceOf } from "./words";

/** Draws the buttons under the hand. While a card is lifted, it also asks how many of its rank to play. */
export function Actions(props: SeatedProps & { held: string[] }) {
  const { view, legal, draft, setDraft, act, sent, held } = props;
  const jump = jumpOf(props);
  const lifted = draft?.lifted ?? [];
  const cards = held.filter((_, at) => lifted.includes(at));
  const rank = cards[0] && rankOf(cards[0]);
  const sameRank = held.flatMap((card, at) => (rankOf(card) === rank ? { card, at } : []));
  const pile = { count: view.pile.length };
  const withCard = legal.some((action) => action.type === "pickup" && action.card);
  const stuck = !can(legal, "play");

  const toggle = (at: number) =>
    setDraft(({ lifted: now = [] } = {}) => ({
      lifted: now.includes(at) ? now.filter((other) => other !== at) : [...now, at],
    }));

  function choose(type: Action["type"]) {
    const [action, ...others] = legal.filter((each) => each.type === type);
    // If the rules make a face-up card go with the pile, each such card has its own pick-up action.
    if (others.length) setDraft(() => ({ taking: true }));
    else if (action) act(action);
  }

  const offer = (type: "pickup" | "accept" | "force", label: string) =>
    can(legal, type) && (
      <button
        type="button"
        class={`button large ${stuck && type !== "force" ? "primary" : ""}`}
        data-autofocus={stuck || undefined}
        data-sent={sent?.type === type || undefined}
        onClick={() => choose(type)}
      >
        {label}
      </button>
    );

  return (
    <div class="sh-actions">
      {sameRank.length > 1 ? (
        <SameRank roles={view} sameRank={sameRank} lifted={lifted} toggle={toggle} />
      ) : (
        <>
          {draft?.taking ? (
            <button type="button" class="button large" onClick={() => setDraft(() => ({}))}>
              {t("Cancel")}
            </button>
          ) : (
            offer("pickup", withCard ? t("Pick up {count} + 1", pile) : t("Pick up {count}", pile))
          )}
          {offer("force", rank ? t("Force") : t("Use the Force"))}
          {view.threat && offer("accept", priceOf(view.threat))}
        </>
      )}
      {jump && (
        <button
          type="button"
          class="button primary large"
          data-sent={!!sent || undefined}
          onClick={() => act(jump)}
        >
          {t("Jump in!")}
        </button>
      )}
      {rank && (
        <button
          type="button"
          class="button primary large"
          data-sent={sent?.type === "play" || undefined}
          onClick={() => act({ type: "play", cards })}
        >
          {cards.length > 1
            ? t("Play {count} × {rank}", { count: cards.length, rank: rankName(rank) })
            : t("Play the {rank}", { rank: rankName(rank) })}
        </button>
      )}
    </div>
  );
}
