import { t } from "../core/language";
import { Art, type ArtProps } from "./Art";

const RANKS: Record<string, string> = {
  T: "10",
  J: t("jack"),
  Q: t("queen"),
  K: t("king"),
  A: t("ace"),
  X: t("joker"),
};
const SUITS: Record<string, (rank: string) => string> = {
  C: (rank) => t("{rank} of clubs", { rank }),
  D: (rank) => t("{rank} of diamonds", { rank }),
  H: (rank) => t("{rank} of hearts", { rank }),
  S: (rank) => t("{rank} of spades", { rank }),
  B: () => t("black joker"),
  R: () => t("red joker"),
};

export const rankName = (rank: string) => RANKS[rank] ?? rank;
export const cardName = (card: string) => SUITS[card.charAt(1)]?.(rankName(card.charAt(0))) ?? card;

/** Draws a card such as "TD", or its back. `--card` sets the width. Use `mini` below about 40px. */
export function Card({ card, mini, ...props }: ArtProps & { card?: string | null; mini?: boolean }) {
  const id = card ? `${mini ? "mini" : "card"}-${card}` : "card-back";
  const label = props.label ?? (card ? cardName(card) : t("face-down card"));
  return <Art {...props} kind="card" box="100 140" id={id} label={label} />;
}

/** Draws a die, whose face may be unknown. `--die` sets the width. */
export function Die({ face, ...props }: ArtProps & { face?: number | null }) {
  const label = props.label ?? (face ? t("die showing {face}", { face }) : t("hidden die"));
  return <Art {...props} kind="die" box="100 100" id={`die-${face || "hidden"}`} label={label} />;
}

/** Draws a leather cup, mouth down. `--cup` sets the width. */
export const Cup = (props: ArtProps) => <Art {...props} kind="cup" box="120 120" id="cup" />;

export const Logo = (props: ArtProps) => <Art {...props} kind="logo" box="48 48" id="logo" />;
