import { Die } from "../../ui/pieces";
import { facesOf } from "./values";

/**
 * Draws a value as two dice, the higher first. Screen readers skip it, as the words beside it say the same.
 */
export function Roll({ value }: { value: number }) {
  return (
    <span class="mia-roll">
      {facesOf(value).map((face, index) => (
        <Die key={index} face={face} label="" />
      ))}
    </span>
  );
}
