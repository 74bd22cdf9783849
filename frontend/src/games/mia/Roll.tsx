import { Die } from "../../ui/pieces";
import { facesOf } from "./values";

/** A value as two dice, the higher first. It is decoration: the words beside it say the same. */
export function Roll({ value }: { value: number }) {
  return (
    <span class="mia-roll">
      {facesOf(value).map((face, index) => (
        <Die key={index} face={face} label="" />
      ))}
    </span>
  );
}
