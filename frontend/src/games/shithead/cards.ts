import { positionsIn } from "../../core/game";
import { tc } from "../../core/language";
import type { PlayerView, Power, Roles, SeatedProps, View } from "./types";

export const JOKER = "X";

export const rankOf = (card: string) => card.charAt(0);

/** Returns the numbers of a seat's places on the table. */
export const slotsOf = ({ rules }: View) => [...Array(rules.table_cards).keys()];

export const allowsJumps = ({ rules }: View) => rules.jump_in || rules.add_drawn;

/** Returns that many face-down cards. */
export const backs = (count: number) => Array<null>(count).fill(null);

const POWER_LABELS: Record<Power, string> = {
  reset: tc("card power", "reset"),
  burn: tc("card power", "burn"),
  wild_reverse: tc("card power", "wild"),
  glass: tc("card power", "glass"),
  reverse: tc("card power", "turn"),
  lower: tc("card power", "lower"),
  wild_lower: tc("card power", "lower"),
  skip: tc("card power", "skip"),
  miss: tc("card power", "miss"),
  reset_again: tc("card power", "again"),
  dump: tc("card power", "dump"),
};

/** Returns one short word for a card's power, if it has one. */
export function powerLabel(roles: Roles, card: string): string | undefined {
  if (roles.attacking.includes(card)) return tc("card power", "attack");
  if (roles.cancelling.includes(card)) return tc("card power", "block");
  const power = roles.powers[rankOf(card)];
  return power && POWER_LABELS[power];
}

/** Returns the cards that a player now plays from. */
export const heldBy = (player: PlayerView) => (player.hand_count ? (player.hand ?? []) : player.face_up);

/** A card, and its position in the list that it came from: with several packs, two may be equal. */
export interface Placed {
  card: string;
  at: number;
}

export type Bunch = [Placed, ...Placed[]];

/** Groups the cards that do the same job into bunches. Even the largest hand makes at most sixteen. */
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

/** Returns the positions of the cards that the viewer's better move would have used. */
export const betterAmong = ({ better, seat }: SeatedProps, cards: string[]) =>
  usedBy(better?.seat === seat ? better.action : undefined, cards);

/** Returns the positions of the cards that the action names. */
export function usedBy(action: SeatedProps["sent"], cards: string[]): number[] {
  if (action?.type === "play" || action?.type === "jump_in") return positionsIn(cards, action.cards);
  if (action?.type === "swap") return positionsIn(cards, action.face_up);
  return action?.type === "pickup" && action.card ? positionsIn(cards, [action.card]) : [];
}
