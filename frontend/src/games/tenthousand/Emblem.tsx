import "./emblem.css";
import { Die } from "../../ui/pieces";

export default function Emblem() {
  return (
    <div class="tt-emblem">
      {[1, 5, 1, 3, 1, 6].map((face, position) => (
        <Die key={position} face={face} label="" />
      ))}
    </div>
  );
}
