import type { Checkable } from "../../core/chance";
import type { Seen, View } from "./types";

type Shown = number[] | null | undefined;

function sightings(inEvents: Shown[], underCup: Shown, lastLifted: Shown): string[] {
  const all = [...inEvents.entries(), ["cup", underCup], ["last", lastLifted]] as const;
  return all.flatMap(([where, dice]) => (dice ? `${where}:${dice.join("")}` : []));
}

export const chance: Checkable<View, Seen> = {
  sightings: ({ events, view }) =>
    sightings(
      events.map((event) => ("dice" in event ? event.dice : null)),
      view.dice,
      view.last?.dice,
    ),

  retrace(steps, draws) {
    let [cup, lifted]: Shown[] = [];
    return steps.map(({ events }) => {
      const inEvents = events.map(({ type }) => {
        if (type === "rolled") cup = draws.roll(2);
        if (type === "called" || type === "uncovered") lifted = cup;
        return cup;
      });
      return sightings(inEvents, cup, lifted);
    });
  },
};
