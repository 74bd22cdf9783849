import type { ComponentChildren } from "preact";
import type { PlayerMenuProps } from "../core/extension";
import { t } from "../core/language";
import type { Player } from "../core/protocol";
import { Slot } from "../core/Slot";
import { Dialog } from "../ui/Dialog";

const LEVEL_NOTES = {
  easy: t("A house bot, playing at the easy level."),
  medium: t("A house bot, playing at the medium level."),
  hard: t("A house bot, playing at the hard level."),
};

function describe({ kind, level }: Player): string | undefined {
  if (level) return `${LEVEL_NOTES[level]} ${t("It sees no more than you would in its seat.")}`;
  if (kind === "bot_account") return t("A program plays this account.");
  if (kind === "guest") return t("Playing as a guest.");
  return kind === "gone" ? t("This account has been deleted.") : undefined;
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
          {t("See their profile")}
        </a>
      )}
      <Slot name="playerActions" props={props} />
      {children}
      <Slot name="playerMenu" props={props} />
    </Dialog>
  );
}
