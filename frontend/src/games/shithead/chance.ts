// The deal is made again from the seed, and each card is followed through the moves.

import type { Checkable } from "../../core/chance";
import type { Step } from "../../core/protocol";
import { cardsLeft, JOKER } from "./cards";
import type { Seen, View } from "./types";

type Event = Step<View, Seen>["events"][number];
type Cards = string[];

const PLAIN_PACK = [..."23456789TJQKA"].flatMap((rank) => [..."CDHS"].map((suit) => rank + suit));

const packOf = ({ rules }: View) =>
  rules.joker === "none" ? PLAIN_PACK : [...PLAIN_PACK, `${JOKER}B`, `${JOKER}R`];

/** Returns the cards that an event shows. */
function shownIn(event: Event): Cards | null {
  if (event.type === "swaps_shown") return event.face_up.flat();
  if (event.type === "dump_accepted") return event.burnt;
  return "card" in event ? [event.card] : "cards" in event ? event.cards : null;
}

function sightings(
  inEvents: (Cards | null)[],
  hands: (Cards | null)[],
  faceUp: Cards[],
  stock: number,
): string[] {
  const of = (kind: string, lists: (Cards | null)[]) =>
    lists.flatMap((cards, index) => (cards ? `${kind}${index}:${cards.toSorted().join("")}` : []));
  return [...of("", inEvents), ...of("hand", hands), ...of("up", faceUp), `stock:${stock}`];
}

/** Removes the wanted cards from the list, and returns those that were in it. */
const take = (from: Cards, wanted: Cards) =>
  wanted.flatMap((card) => (from.includes(card) ? from.splice(from.indexOf(card), 1) : []));

class CardTracker {
  readonly seats: { blind: Cards; faceUp: Cards; hand: Cards }[];
  readonly pile: Cards = [];

  constructor(
    readonly stock: Cards,
    { players, rules }: View,
  ) {
    this.seats = players.map(() => ({
      blind: stock.splice(0, rules.table_cards),
      faceUp: stock.splice(0, rules.table_cards),
      hand: stock.splice(0, rules.hand_size),
    }));
  }

  /** Returns the cards that the event should show. */
  follow(event: Event): Cards | null {
    const { stock, pile } = this;
    const { blind = [], faceUp = [], hand = [] } = ("seat" in event && this.seats[event.seat]) || {};
    const move = (cards: Cards, to: Cards = []) => {
      to.push(...cards);
      return cards;
    };
    switch (event.type) {
      case "swaps_shown":
        return this.seats.flatMap((seat, index) => {
          seat.hand.push(...seat.faceUp);
          seat.faceUp = take(seat.hand, event.face_up[index] ?? []);
          return seat.faceUp;
        });
      case "turned_up":
        return move(stock.splice(0, 1), pile);
      case "played":
        return move(take(event.zone === "hand" ? hand : faceUp, event.cards), pile);
      case "flipped":
        return move(event.slot === null ? stock.splice(0, 1) : blind.splice(event.slot, 1, ""), pile);
      case "drew":
        return move(stock.splice(0, event.count), hand);
      case "attack_accepted":
        move(take(pile, event.from_pile), hand);
        return move(stock.splice(0, event.count), hand);
      case "took_face_up":
        return move(take(faceUp, [event.card]), hand);
      case "picked_up":
        return move(pile.splice(0), hand);
      case "burnt":
        return pile.splice(0);
      case "dump_accepted":
        return take(pile, event.burnt);
      case "left":
        hand.length = faceUp.length = 0;
    }
    return null;
  }
}

export const chance: Checkable<View, Seen> = {
  // The events show a face-up card when it is laid and when it is taken, so only the deal's are noted here.
  sightings: ({ events, view, seq }) =>
    sightings(
      events.map(shownIn),
      view.players.map(({ hand }) => hand),
      seq === 1 ? view.players.map(({ face_up }) => face_up) : [],
      view.stock_count,
    ),

  retrace(steps, draws) {
    const { view } = steps[0] as Step<View>;
    const pack = packOf(view);
    const count = view.players.reduce(
      (sum, player) => sum + cardsLeft(player),
      view.stock_count + view.pile.length,
    );
    const table = new CardTracker(
      draws.shuffle(
        Array(count / pack.length)
          .fill(pack)
          .flat(),
      ),
      view,
    );
    return steps.map(({ events }) =>
      sightings(
        events.map((event) => table.follow(event)),
        table.seats.map(({ hand }) => hand),
        table.seats.map(({ faceUp }) => faceUp),
        table.stock.length,
      ),
    );
  },
};
