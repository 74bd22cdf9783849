import type { ComponentChildren } from "preact";
import type { Player } from "../core/protocol";
import { Icon } from "./Icon";

const isBot = (player: Player) => player.kind === "bot" || player.kind === "bot_account";

function mark(player: Player) {
  if (player.kind === "open") return <Icon name="plus" />;
  return isBot(player) ? <Icon name="bot" /> : [...player.name][0]?.toUpperCase();
}

/** Draws a beer mat in the player's colour. It shows their initial, unless it is given children. */
export function Avatar({ player, children }: { player: Player; children?: ComponentChildren }) {
  return (
    <span
      class={`avatar ${player.kind === "open" ? "vacant" : ""}`}
      style={{ "--colour": `var(--seat-${player.chair})` }}
      aria-hidden="true"
    >
      {children ?? mark(player)}
    </span>
  );
}
