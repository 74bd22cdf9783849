import type { ComponentChildren } from "preact";
import type { Player } from "../core/protocol";
import { colourOfChair } from "./colours";
import { Icon } from "./Icon";
import { Mark } from "./Mark";

type Shown = Pick<Player, "name" | "kind" | "chair" | "marked">;

const isBot = (player: Shown) => player.kind === "bot" || player.kind === "bot_account";

function initial(player: Shown) {
  if (player.kind === "open") return <Icon name="plus" />;
  return isBot(player) ? <Icon name="bot" /> : [...player.name][0]?.toUpperCase();
}

/** Draws a beer mat in the player's colour. It shows their initial, unless it is given children. */
export function Avatar({ player, children }: { player: Shown; children?: ComponentChildren }) {
  return (
    <span
      class={`avatar ${player.kind === "open" ? "vacant" : ""}`}
      style={{ "--colour": colourOfChair(player.chair) }}
      aria-hidden="true"
    >
      {children ?? initial(player)}
      {player.marked && <Mark />}
    </span>
  );
}
