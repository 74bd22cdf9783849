import { t, tc, tn } from "../../core/language";
import { faceTallies, type LuckOf } from "../../core/luck";
import type { Seen, View } from "./types";

const luck: LuckOf<View, Seen> = (steps, seat) => {
  const rolls = steps.flatMap(({ events }) =>
    events.flatMap((event) =>
      event.type === "rolled" && event.seat === seat && event.dice ? [event.dice] : [],
    ),
  );
  const tally = (label: string, ways: number, counts: (dice: [number, number]) => boolean) => ({
    label,
    count: rolls.filter(counts).length,
    tries: rolls.length,
    chance: ways / 36,
  });
  return {
    title: tn("Your {count} roll", "Your {count} rolls", rolls.length),
    tallies: [
      tally(tc("the best roll", "Mia"), 2, ([one, other]) => one + other === 3),
      tally(t("Doubles"), 6, ([one, other]) => one === other),
      ...faceTallies(rolls.flat()),
    ],
  };
};

export default luck;
