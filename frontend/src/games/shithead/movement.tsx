// Animates the cards that cross the table. The view is already drawn, so none of this delays a move.

import { animate, arrive, fly, shake } from "../../ui/motion";
import { Card } from "../../ui/pieces";
import { backs } from "./cards";
import { isSuspenseful, SUSPENSE } from "./suspense";
import type { Props } from "./types";

const MOST_IN_FLIGHT = 6;
const APART = 55;
const BEAT = 260;

function send(cards: (string | null)[], from: string, to: string, start: number) {
  for (const [index, card] of cards.slice(-MOST_IN_FLIGHT).entries()) {
    fly(<Card card={card} class="sh-flying" />, from, to, { delay: start + index * APART });
  }
}

export function moveCards(props: Props): void {
  const { events, view } = props;
  let delay = 0;
  for (const event of events) {
    const seat = "seat" in event ? `seat-${event.seat}` : "";
    switch (event.type) {
      case "dealt":
        for (const to of view.players.keys()) send(backs(3), "stock", `seat-${to}`, to * 90);
        delay += 2 * BEAT;
        break;
      case "turned_up":
        arrive(document.querySelector(".sh-laid"), "stock", { delay });
        break;
      case "played":
        if (event === events.findLast(({ type }) => type === "played")) {
          const laid = [...document.querySelectorAll(".sh-laid")].slice(-event.cards.length);
          for (const [index, card] of laid.entries()) arrive(card, seat, { delay: delay + index * APART });
        } else send(event.cards, seat, "pile", delay);
        delay += BEAT;
        break;
      case "flipped":
        if (!isSuspenseful(props)) break;
        arrive("flipped", event.slot === null ? "stock" : seat);
        delay += SUSPENSE + 2 * BEAT;
        break;
      case "drew":
        send(backs(event.count), "stock", seat, delay);
        break;
      case "picked_up":
        send(event.cards, "pile", seat, delay);
        break;
      case "attack_accepted":
        send(backs(event.count), "stock", seat, delay);
        send(event.from_pile, "pile", seat, delay);
        break;
      case "burnt":
        send(event.cards, "pile", "burnt", delay + BEAT);
        break;
      case "dump_accepted":
        send(event.burnt, "pile", "burnt", delay);
        delay += BEAT;
        break;
      case "threatened":
        shake("demand", { delay });
        break;
      case "reversed":
        animate("direction", [{ scale: 1 }, { scale: 1.35 }, { scale: 1 }], { delay, duration: 600 });
    }
  }
}
