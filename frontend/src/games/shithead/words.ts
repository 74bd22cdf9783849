import type { GameModule } from "../../core/game";
import { t, tn } from "../../core/language";
import { capitalised, cardCount } from "../../core/words";
import { cardName, rankName } from "../../ui/pieces";
import { allowsJumps, type Bunch, powerLabel, rankOf } from "./cards";
import type { Action, Draft, JumpIn, PlayerView, Props, Roles, Seen, View } from "./types";

export const can = (legal: Action[], type: Action["type"]) => legal.some((action) => action.type === type);

/** Returns the jump with the most cards, if the viewer has one. */
export const jumpOf = ({ outOfTurn }: Props) =>
  outOfTurn?.findLast((action): action is JumpIn => action.type === "jump_in");

export function demandText({ demand, lead_lowest }: View): string {
  if (lead_lowest) return t("Lead your lowest");
  if (!demand) return t("Anything goes");
  if (demand.rank === "A" && !demand.lower) return t("Match the ace");
  const rank = rankName(demand.rank);
  return capitalised(demand.lower ? t("{rank} or lower", { rank }) : t("{rank} or higher", { rank }));
}

export const priceOf = ({ kind, total }: NonNullable<View["threat"]>) =>
  kind === "dump"
    ? t("Take the pile")
    : kind === "attack"
      ? tn("Take {count} card", "Take {count} cards", total)
      : tn("Miss {count} turn", "Miss {count} turns", total);

/** Returns a sentence for `rich`, which needs the values `icon` and `player`. */
export function threatSign({ kind, total }: NonNullable<View["threat"]>, isYou: boolean): string {
  if (kind === "dump")
    return isYou
      ? t("<small>{icon} You must answer, or</small> take the pile")
      : t("<small>{icon} {player} must answer, or</small> take the pile");
  if (kind === "attack")
    return isYou
      ? tn(
          "<small>{icon} You must answer, or</small> take {count} card",
          "<small>{icon} You must answer, or</small> take {count} cards",
          total,
        )
      : tn(
          "<small>{icon} {player} must answer, or</small> take {count} card",
          "<small>{icon} {player} must answer, or</small> take {count} cards",
          total,
        );
  return isYou
    ? tn(
        "<small>{icon} You must answer, or</small> miss {count} turn",
        "<small>{icon} You must answer, or</small> miss {count} turns",
        total,
      )
    : tn(
        "<small>{icon} {player} must answer, or</small> miss {count} turn",
        "<small>{icon} {player} must answer, or</small> miss {count} turns",
        total,
      );
}

export function bunchName(roles: Roles, [{ card }, ...more]: Bunch): string {
  const name = more.length ? `${rankName(rankOf(card))}, ${cardCount(more.length + 1)}` : cardName(card);
  return [name, powerLabel(roles, card)].filter(Boolean).join(", ");
}

function underThreat({ kind, total }: NonNullable<View["threat"]>, canAnswer: boolean): string {
  if (kind === "dump") return canAnswer ? t("Answer it, or take the pile.") : t("No answer: take the pile.");
  if (kind === "attack")
    return canAnswer
      ? tn("Answer it, or take {count} card.", "Answer it, or take {count} cards.", total)
      : tn("No answer: take {count} card.", "No answer: take {count} cards.", total);
  return canAnswer
    ? tn("Answer it, or miss {count} turn.", "Answer it, or miss {count} turns.", total)
    : tn("No answer: miss {count} turn.", "No answer: miss {count} turns.", total);
}

export function hint({ view, legal, draft }: Props): string {
  const { threat } = view;
  if (!legal.length) return t("Quick: tap the glowing card to jump in.");
  if (view.phase === "swap") return t("Tap two cards to swap them.");
  if (can(legal, "flip")) return t("Flip a blind card, and hope.");
  if (draft?.taking) return t("Tap a face-up card to take with the pile.");
  if (draft?.lifted?.length) return t("Tap it again to play it.");
  if (threat) return underThreat(threat, can(legal, "play"));
  if (!can(legal, "play"))
    return can(legal, "force") ? t("Nothing fits: pick up, or use the Force.") : t("Nothing fits: pick up.");
  if (view.lead_lowest) return t("Open with your lowest card.");
  if (!view.demand) return t("Tap any card to lead it.");
  const rank = rankName(view.demand.rank);
  if (view.demand.lower) return t("Tap a card: {rank} or lower.", { rank });
  return view.demand.rank === "A"
    ? t("Tap a card: match the ace.")
    : t("Tap a card: {rank} or higher.", { rank });
}

/** Returns the reason why a card that was tapped cannot be played. */
export function whyNot({ view, legal }: Props, card: string): string {
  if (!legal.length)
    return allowsJumps(view) ? t("Only a card that glows can jump in.") : t("It is not your turn.");
  if (view.threat) return t("The {card} does not answer the threat.", { card: cardName(card) });
  if (view.lead_lowest) return t("The first play must be of your lowest ordinary rank.");
  const values = { card: cardName(card), rank: rankName(view.demand?.rank ?? "") };
  if (view.barred.includes(rankOf(card)))
    return t("At this table, the {card} cannot burn a card that asks for lower.", values);
  if (view.demand?.lower) return t("The {card} does not fit: {rank} or lower.", values);
  return view.demand?.rank === "A"
    ? t("The {card} does not fit: match the ace.", values)
    : t("The {card} does not fit: {rank} or higher.", values);
}

const namesOf = (cards: string[]) => cards.map(cardName).join(", ");

export const inWords: GameModule<View, Seen, Action, Draft>["inWords"] = {
  centre({ view }) {
    const top = view.pile.at(-1);
    const pile = [cardCount(view.pile.length), top && t("{card} on top", { card: cardName(top) })];
    const asked = view.threat ? priceOf(view.threat) : demandText(view);
    return `${t("Pile")}: ${pile.filter(Boolean).join(", ")}. ${asked}. ${t("Stock")}: ${cardCount(view.stock_count)}.`;
  },
  mine({ view, seat }) {
    const { hand, face_up: faceUp, blind } = view.players[seat] as PlayerView;
    const parts = [
      hand?.length && `${t("Your hand")}: ${namesOf(hand)}.`,
      faceUp.length && `${t("Your face-up cards")}: ${namesOf(faceUp)}.`,
      `${t("Your blind cards")}: ${blind.length}.`,
    ];
    return parts.filter(Boolean).join(" ");
  },
};
