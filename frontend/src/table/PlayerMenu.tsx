import type { ComponentChildren } from "preact";
import type { PlayerMenuProps } from "../core/extension";
import type { Player } from "../core/protocol";
import { Slot } from "../core/Slot";
import { Dialog } from "../ui/Dialog";

function describe({ kind, level }: Player): string | undefined {
  if (kind === "bot")
    return `A house bot, playing at the ${level} level. It sees no more than you would in its seat.`;
  if (kind === "bot_account") return "A program plays this account.";
  if (kind === "guest") return "Playing as a guest.";
  return kind === "gone" ? "This account has been deleted." : undefined;
}

export function PlayerMenu({ children, ...props }: PlayerMenuProps & { children?: ComponentChildren }) {
  const { player, close } = props;
  const description = describe(player);
  return (
    <Dialog title={player.name} onClose={close}>
      {description && <p class="muted">{description}</p>}
      {(player.kind === "player" || player.kind === "bot_account") && (
        <a
          class="button"
          href={`/players/${encodeURIComponent(player.name)}/`}
          target="_blank"
          rel="noopener"
        >
          See their profile
        </a>
      )}
      {children}
      <Slot name="playerMenu" props={props} />
    </Dialog>
  );
}
