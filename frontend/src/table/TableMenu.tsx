import { useState } from "preact/hooks";
import { t } from "../core/language";
import { me } from "../core/me";
import { page } from "../core/page";
import { usePreference } from "../core/preferences";
import type { Frame } from "../core/protocol";
import { Checkbox } from "../ui/Choices";
import { copyLink } from "../ui/copy";
import { Dialog } from "../ui/Dialog";
import { Icon } from "../ui/Icon";
import { LanguageSwitch } from "../ui/LanguageSwitch";
import { play } from "../ui/sound";
import { ThemeSwitch } from "../ui/ThemeSwitch";
import { showError } from "../ui/toast";
import { Commitment } from "./Commitment";
import { askFor } from "./Pause";
import { ResignDialog } from "./ResignDialog";

function Setting({ name, label, help }: { name: string; label: string; help: string }) {
  const [on, set] = usePreference(name, false);
  function toggle() {
    set(!on);
    play("knock");
  }
  return <Checkbox label={label} help={help} checked={on} onChange={toggle} />;
}

export function TableMenu({
  frame,
  canResign,
  unread,
  onClose,
}: {
  frame: Frame;
  canResign: boolean;
  unread: number;
  onClose(): void;
}) {
  const [resigning, setResigning] = useState(false);

  if (resigning && canResign) return <ResignDialog frame={frame} onClose={onClose} />;
  const link = page.origin + location.pathname;
  const alone = frame.players.every(({ kind }, seat) => kind === "bot" || seat === frame.seat);
  const pause = () => {
    onClose();
    askFor(frame, "pause").catch(showError);
  };
  return (
    <Dialog title={t("This table")} onClose={onClose}>
      <Setting name="sound" label={t("Sound")} help={t("Cards, dice, and a chime on your turn.")} />
      <Setting
        name="quick"
        label={t("Quick pace")}
        help={t("Show each move at once, with no pause to read it.")}
      />
      <div class="menu-rows">
        {me() && (
          <a class="button quiet" href="/inbox/">
            <Icon name="bell" />
            {t("Inbox")}
            {unread > 0 && <span class="badge brass">{unread}</span>}
          </a>
        )}
        {canResign &&
          !frame.ranked &&
          frame.origin !== "night" &&
          !frame.paused_until &&
          !frame.want_pause.length && (
            <button type="button" class="button quiet" onClick={pause}>
              <Icon name="pause" />
              {alone ? t("Pause") : t("Ask for a pause")}
            </button>
          )}
        {page.context?.url && (
          <a class="button quiet" href={page.context.url}>
            <Icon name="people" />
            {page.context.name}
          </a>
        )}
        <ThemeSwitch />
        <LanguageSwitch />
        <button type="button" class="button quiet" onClick={() => copyLink(link).then(onClose)}>
          <Icon name="link" />
          {t("Copy the table’s link")}
        </button>
        {canResign && (
          <button type="button" class="button quiet" onClick={() => setResigning(true)}>
            <Icon name="flag" />
            {t("Resign")}
          </button>
        )}
      </div>
      <Commitment frame={frame} />
    </Dialog>
  );
}
