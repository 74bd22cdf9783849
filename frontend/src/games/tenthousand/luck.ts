import { tn } from "../../core/language";
import { faceTallies, type LuckOf } from "../../core/luck";
import type { Seen, View } from "./types";

const luck: LuckOf<View, Seen> = (steps, seat) => {
  const dice = steps.flatMap(({ events }) =>
    events.flatMap((event) => (event.type === "rolled" && event.seat === seat ? event.dice : [])),
  );
  return { title: tn("Your {count} die", "Your {count} dice", dice.length), tallies: faceTallies(dice) };
};

export default luck;
