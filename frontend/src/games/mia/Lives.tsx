import { Matchsticks } from "../../ui/Matchsticks";
import type { Props } from "./types";
import { cupCameUp } from "./values";

export function Lives({ view, events, fresh, of }: Props & { of: number }) {
  const loss = events.findLast((event) => event.type === "lives_lost" && event.seat === of);
  return (
    <Matchsticks
      left={view.lives[of] ?? 0}
      of={view.rules.lives}
      burning={fresh && loss?.type === "lives_lost" ? loss.lost : 0}
      look={cupCameUp({ events }) ? "mia-suspense" : ""}
    />
  );
}
