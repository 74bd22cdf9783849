import { cardCount } from "../../core/words";
import { Card } from "../../ui/pieces";

/** Lays cards out in a dialog, for a closer look. Null stands for a card that is face down. */
export function Spread({ title, cards }: { title: string; cards: (string | null)[] }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a long spread scrolls, and keys must reach it
    <section class="sh-spread" aria-label={title} tabIndex={0}>
      <h3 class="eyebrow">
        {title} · {cardCount(cards.length)}
      </h3>
      {cards.map((card, index) => (
        <Card key={index} card={card} mini />
      ))}
    </section>
  );
}
