import { tn } from "../../core/language";
import type { Props } from "./types";
import { cupCameUp } from "./values";

export const livesInWords = (count: number) => tn("{count} life", "{count} lives", count);

/** Draws a matchstick for each life, and a burnt one for each life that is lost. */
export function Lives({ view, events, fresh, of }: Props & { of: number }) {
  const left = view.lives[of] ?? 0;
  const loss = events.findLast((event) => event.type === "lives_lost" && event.seat === of);
  const burning = fresh && loss?.type === "lives_lost" ? loss.lost : 0;
  return (
    <span
      class={`mia-lives ${cupCameUp({ events }) ? "mia-suspense" : ""}`}
      role="img"
      aria-label={livesInWords(left)}
    >
      {Array.from({ length: view.rules.lives }, (_, index) => (
        <i key={index} class={index < left ? "" : index < left + burning ? "spent burning" : "spent"} />
      ))}
    </span>
  );
}
