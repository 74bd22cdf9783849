import { capitalised, plural } from "../../core/words";
import { cardName, rankName } from "../../ui/pieces";
import { type Bunch, powerLabel, rankOf } from "./cards";
import type { Action, Props, Rules, View } from "./types";

export const can = (legal: Action[], type: Action["type"]) => legal.some((action) => action.type === type);

export function demandText({ demand, lead_lowest }: View): string {
  if (lead_lowest) return "Lead your lowest";
  if (!demand) return "Anything goes";
  if (demand.rank === "A" && !demand.lower) return "Match the ace";
  return `${capitalised(rankName(demand.rank))} or ${demand.lower ? "lower" : "higher"}`;
}

export const priceOf = ({ kind, total }: NonNullable<View["threat"]>) =>
  kind === "attack" ? `take ${total} cards` : `miss ${plural(total, "turn")}`;

export function bunchName(rules: Rules, [{ card }, ...more]: Bunch): string {
  const name = more.length ? `${rankName(rankOf(card))}, ${more.length + 1} cards` : cardName(card);
  return [name, powerLabel(rules, card)].filter(Boolean).join(", ");
}

export function hint({ view, legal, draft }: Props): string {
  const { threat } = view;
  if (view.phase === "swap") return "Tap two cards to swap them.";
  if (can(legal, "flip")) return "Flip a blind card, and hope.";
  if (draft?.lifted?.length) return "Tap it again to play it.";
  if (threat)
    return can(legal, "play") ? `Answer it, or ${priceOf(threat)}.` : `No answer: ${priceOf(threat)}.`;
  if (!can(legal, "play")) return `Nothing fits: pick up${can(legal, "force") ? ", or use the Force" : ""}.`;
  if (view.lead_lowest) return "Open with your lowest card.";
  return view.demand ? `Tap a card: ${demandText(view).toLowerCase()}.` : "Tap any card to lead it.";
}

/** Why a card that was tapped cannot be played. */
export function whyNot({ view, legal }: Props, card: string): string {
  if (!legal.length) return "It is not your turn.";
  if (view.threat) return `The ${cardName(card)} does not answer the threat.`;
  if (view.lead_lowest) return "The first play must be of your lowest ordinary rank.";
  return `The ${cardName(card)} does not fit: ${demandText(view).toLowerCase()}.`;
}
