import { Die } from "../../ui/pieces";

/** A small row of dice, read out as one picture. */
export function Dice({ faces }: { faces: number[] }) {
  return (
    <span class="tt-row" role="img" aria-label={faces.join(", ")}>
      {faces.map((face, position) => (
        <Die key={position} face={face} label="" />
      ))}
    </span>
  );
}
