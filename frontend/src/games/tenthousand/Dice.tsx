import { Die } from "../../ui/pieces";

/** Draws a small row of dice, which a screen reader reads as one picture. */
export function Dice({ faces }: { faces: number[] }) {
  return (
    <span class="tt-row" role="img" aria-label={faces.join(", ")}>
      {faces.map((face, position) => (
        <Die key={position} face={face} label="" />
      ))}
    </span>
  );
}
