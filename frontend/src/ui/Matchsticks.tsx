import "./matchsticks.css";
import { tn } from "../core/language";

export const livesInWords = (count: number) => tn("{count} life", "{count} lives", count);

interface Props {
  left: number;
  of: number;
  /** This many have just been lost. */
  burning?: number;
  look?: string;
}

/** Draws a matchstick for each life, and a burnt one for each life that is lost. */
export function Matchsticks({ left, of, burning = 0, look = "" }: Props) {
  return (
    <span class={`matchsticks ${look}`} role="img" aria-label={livesInWords(left)}>
      {Array.from({ length: of }, (_, index) => (
        <i key={index} class={index < left ? "" : index < left + burning ? "spent burning" : "spent"} />
      ))}
    </span>
  );
}
