import { type Checkable, faceTallies } from "../../core/chance";
import { t, tn } from "../../core/language";
import type { Seen, View } from "./types";
import { MIA, rollOf, spoken } from "./values";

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

  luck(steps, seat) {
    const rolls = steps.flatMap(({ events }) =>
      events.flatMap((event) =>
        event.type === "rolled" && event.seat === seat && event.dice ? [event.dice] : [],
      ),
    );
    const tally = (label: string, ways: number, counts: (value: number) => boolean) => ({
      label,
      count: rolls.map(rollOf).filter(counts).length,
      tries: rolls.length,
      chance: ways / 36,
    });
    return {
      title: tn("Your {count} roll", "Your {count} rolls", rolls.length),
      tallies: [
        tally(spoken(MIA), 2, (value) => value === MIA),
        tally(t("Doubles"), 6, (value) => value % 11 === 0),
        ...faceTallies(rolls.flat()),
      ],
    };
  },
};
