import type { PlayerView, Power, Rules } from "./types";

export const SLOTS = [0, 1, 2];

export const rankOf = (card: string) => card.charAt(0);

const isBlack = (card: string) => "CS".includes(card.charAt(1));

const ATTACKING = { none: "", kings: "K", queens_and_kings: "QK" };
const attacks = (rules: Rules, card: string) => ATTACKING[rules.attack].includes(rankOf(card));

const POWER_LABELS: Record<Power, string> = {
  reset: "reset",
  burn: "burn",
  wild_reverse: "wild",
  glass: "glass",
  reverse: "turn",
  lower: "lower",
  skip: "skip",
  miss: "miss",
};

/** One short word for what a card does, if anything. */
export function powerLabel(rules: Rules, card: string): string | undefined {
  if (attacks(rules, card)) return isBlack(card) ? "attack" : "block";
  const power = rules.powers[rankOf(card)];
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

/** Cards that do the same job lie together, so the largest hand makes no more than fifteen bunches. */
export function bunches(rules: Rules, cards: string[]): Bunch[] {
  const found = new Map<string, Bunch>();
  for (const [at, card] of cards.entries()) {
    const key = rankOf(card) + (powerLabel(rules, card) ?? "");
    found.set(key, [...(found.get(key) ?? []), { card, at }] as Placed[] as Bunch);
  }
  return [...found.values()];
}

export const cardsLeft = (player: PlayerView) =>
  player.hand_count + player.face_up.length + player.blind.length;
