import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { t } from "../core/language";
import { me } from "../core/me";
import { page } from "../core/page";
import { type Frame, isAtFriendsTable, ownSeats } from "../core/protocol";
import { copyLink } from "../ui/copy";
import { Dialog } from "../ui/Dialog";
import { Icon } from "../ui/Icon";
import { LanguageSwitch } from "../ui/LanguageSwitch";
import { ThemeSwitch } from "../ui/ThemeSwitch";
import { showError } from "../ui/toast";
import { Commitment } from "./Commitment";
import { askFor } from "./Pause";
import { ResignDialog } from "./ResignDialog";
import { Setting } from "./Setting";

interface Props {
  frame?: Frame;
  canResign: boolean;
  unread: number;
  onClose(): void;
  children?: ComponentChildren;
}

function mayAskForPause(frame: Frame): boolean {
  const othersWait = frame.origin === "night" && !isAtFriendsTable(frame);
  return frame.clock > 0 && !frame.ranked && !othersWait && !frame.paused_until && !frame.want_pause.length;
}

export function TableMenu({ frame, canResign, unread, onClose, children }: Props) {
  const [resigning, setResigning] = useState(false);

  if (frame && resigning && canResign) return <ResignDialog frame={frame} onClose={onClose} />;
  const link = page.origin + location.pathname;
  const alone = frame?.players.every(({ kind }, seat) => kind === "bot" || ownSeats(frame).includes(seat));
  const pause = (of: Frame) => {
    onClose();
    askFor(of, "pause").catch(showError);
  };
  return (
    <Dialog title={t("This table")} onClose={onClose}>
      {children}
      {"vibrate" in navigator && (
        <Setting name="vibrate" label={t("Vibrate")} help={t("The phone buzzes when it is your turn.")} />
      )}
      <Setting
        name="bubbles"
        usually
        label={t("Speech bubbles")}
        help={t("Show chat and reactions on the table.")}
      />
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
        {frame &&
          (canResign || (frame.seats.length > 0 && frame.status === "playing")) &&
          mayAskForPause(frame) && (
            <button type="button" class="button quiet" onClick={() => pause(frame)}>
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
        <a class="button quiet" href="/">
          <Icon name="back" />
          {t("Home")}
        </a>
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
      {frame && <Commitment frame={frame} />}
    </Dialog>
  );
}
