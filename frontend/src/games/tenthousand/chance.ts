import type { Checkable } from "../../core/chance";
import type { Step } from "../../core/protocol";
import type { Seen, View } from "./types";

type Event = Step<View, Seen>["events"][number];

const thrownIn = (event: Event) =>
  event.type === "rolled" || event.type === "rolled_off" ? event.dice : undefined;

function sightings(throws: (number[] | undefined)[], inTray: number[], bust: number[] = []): string[] {
  const all = [...throws.entries(), ["tray", inTray], ["bust", bust]] as const;
  return all.flatMap(([where, dice]) => (dice?.length ? `${where}:${dice.join("")}` : []));
}

export const chance: Checkable<View, Seen> = {
  sightings: ({ events, view }) => sightings(events.map(thrownIn), view.roll, view.last_bust?.dice),

  retrace(steps, draws) {
    let [latest, bust]: [number[], number[]] = [[], []];
    return steps.map(({ events }) => {
      const throws = events.map((event) => {
        if (event.type === "busted") bust = latest;
        const count = thrownIn(event)?.length;
        if (!count) return undefined;
        latest = draws.roll(count);
        return latest;
      });
      return sightings(throws, latest, bust);
    });
  },
};
