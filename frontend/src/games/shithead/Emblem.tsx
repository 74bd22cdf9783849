import "./emblem.css";
import { Card } from "../../ui/pieces";

export default function Emblem() {
  return (
    <span class="sh-emblem">
      {[null, "7H", "2S", "TD"].map((card, index) => (
        <Card key={index} card={card} label="" style={{ "--at": index - 1.5 }} />
      ))}
    </span>
  );
}
