import "./emblem.css";
import { Cup } from "../../ui/pieces";
import { Roll } from "./Roll";
import { MIA } from "./values";

export default function Emblem() {
  return (
    <div class="mia-emblem">
      <Cup />
      <Roll value={MIA} />
    </div>
  );
}
