import { Art, type ArtProps } from "./Art";

const RANKS: Record<string, string> = { T: "10", J: "jack", Q: "queen", K: "king", A: "ace" };
const SUITS: Record<string, string> = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };

export const rankName = (rank: string) => RANKS[rank] ?? rank;
export const cardName = (card: string) => `${rankName(card.charAt(0))} of ${SUITS[card.charAt(1)]}`;

/** A card such as "TD", or its back. `--card` sets the width; use `mini` below about 40px. */
export function Card({ card, mini, ...props }: ArtProps & { card?: string | null; mini?: boolean }) {
  const id = card ? `${mini ? "mini" : "card"}-${card}` : "card-back";
  const label = props.label ?? (card ? cardName(card) : "face-down card");
  return <Art {...props} kind="card" box="100 140" id={id} label={label} />;
}

/** A die, or one whose face is unknown. `--die` sets the width. */
export function Die({ face, ...props }: ArtProps & { face?: number | null }) {
  const label = props.label ?? (face ? `die showing ${face}` : "hidden die");
  return <Art {...props} kind="die" box="100 100" id={`die-${face || "hidden"}`} label={label} />;
}

/** A leather cup, mouth down. `--cup` sets the width. */
export const Cup = (props: ArtProps) => <Art {...props} kind="cup" box="120 120" id="cup" />;

export const Logo = (props: ArtProps) => <Art {...props} kind="logo" box="48 48" id="logo" />;
