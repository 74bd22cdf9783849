import { tc } from "../../core/language";
import type { PlayerView, Power, Roles, SeatedProps } from "./types";

export const SLOTS = [0, 1, 2];
export const JOKER = "X";

export const rankOf = (card: string) => card.charAt(0);

/** That many cards, face down. */
export const backs = (count: number) => Array<null>(count).fill(null);

const POWER_LABELS: Record<Power, string> = {
  reset: tc("card power", "reset"),
  burn: tc("card power", "burn"),
  wild_reverse: tc("card power", "wild"),
  glass: tc("card power", "glass"),
  reverse: tc("card power", "turn"),
  lower: tc("card power", "lower"),
  skip: tc("card power", "skip"),
  miss: tc("card power", "miss"),
  reset_again: tc("card power", "again"),
  dump: tc("card power", "dump"),
};

/** One short word for what a card does, if anything. */
export function powerLabel(roles: Roles, card: string): string | undefined {
  if (roles.attacking.includes(card)) return tc("card power", "attack");
  if (roles.cancelling.includes(card)) return tc("card power", "block");
  const power = roles.powers[rankOf(card)];
  return power && POWER_LABELS[power];
}

/** The cards that a player now plays from. */
export const heldBy = (player: PlayerView) => (player.hand_count ? (player.hand ?? []) : player.face_up);

/** A card, and its position in the list that it came from: with several packs, two may be equal. */
export interface Placed {
  card: string;
  at: number;
}

export type Bunch = [Placed, ...Placed[]];

/** Cards that do the same job lie together, so the largest hand makes no more than sixteen bunches. */
export function bunches(roles: Roles, cards: string[]): Bunch[] {
  const found = new Map<string, Bunch>();
  for (const [at, card] of cards.entries()) {
    const key = rankOf(card) + (powerLabel(roles, card) ?? "");
    found.set(key, [...(found.get(key) ?? []), { card, at }] as Placed[] as Bunch);
  }
  return [...found.values()];
}

export const cardsLeft = (player: PlayerView) =>
  player.hand_count + player.face_up.length + player.blind.length;

/** The positions among these cards of those that the viewer's better move would have used. */
export const betterAmong = ({ better, seat }: SeatedProps, cards: string[]) =>
  usedBy(better?.seat === seat ? better.action : undefined, cards);

/** The positions among these cards of those that the action names. */
export function usedBy(action: SeatedProps["sent"], cards: string[]): number[] {
  const wanted =
    action?.type === "play"
      ? action.cards
      : action?.type === "swap"
        ? action.face_up
        : action?.type === "pickup" && action.card
          ? [action.card]
          : [];
  const found: number[] = [];
  for (const card of wanted)
    found.push(cards.findIndex((other, at) => other === card && !found.includes(at)));
  return found;
}
