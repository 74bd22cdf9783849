import "./screen.css";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { MatchProps } from "../core/extension";
import { t } from "../core/language";
import { page } from "../core/page";
import { usePreference } from "../core/preferences";
import { type Frame, type GameInfo, isAtFriendsTable } from "../core/protocol";
import { BannerStrip } from "../notifications/BannerStrip";
import { useUnread } from "../notifications/unread";
import { isNew, useBanners } from "../notifications/useBanners";
import { Dialog } from "../ui/Dialog";
import { Icon } from "../ui/Icon";
import { IconButton } from "../ui/IconButton";
import { Logo } from "../ui/pieces";
import { play } from "../ui/sound";
import { termsOf } from "./phrases";
import { TableMenu } from "./TableMenu";
import { TableRules } from "./TableRules";

/**
 * The table's alerts. It shows the first of: trouble, `warning`, a new banner, `note`, a banner, `aside`, `tip`.
 * A `strip` is shown in their place, unless there is trouble or a new banner.
 */
export interface Alerts {
  trouble?: string | null;
  strip?: ComponentChildren;
  warning?: string;
  note?: string;
  aside?: ComponentChildren;
  tip?: ComponentChildren;
}

/** A friends' table has no match until its first deal. */
interface Props extends Partial<MatchProps> {
  title: string;
  /** By default, the match's terms stand under the title. */
  subtitle?: ComponentChildren;
  canResign?: boolean;
  alerts?: Alerts;
  /** Other matches whose banners and notifications this page makes needless. */
  onShow?: string[];
  /** More settings for the menu. */
  settings?: ComponentChildren;
  children?: ComponentChildren;
}

function SoundSwitch() {
  const [on, set] = usePreference("sound", false);
  function toggle() {
    set(!on);
    play("knock");
  }
  return (
    <button
      type="button"
      class="button quiet square"
      aria-label={t("Sound")}
      aria-pressed={on}
      onClick={toggle}
    >
      <Icon name={on ? "sound" : "muted"} />
    </button>
  );
}

function termsAt(frame: Frame, game?: GameInfo): string {
  const number = !isAtFriendsTable(frame) && page.context?.table;
  return [number && t("Table {number}", { number }), termsOf(frame, game)].filter(Boolean).join(" · ");
}

export function TopBar(props: Props) {
  const { frame, game, title, subtitle, canResign = false, alerts, settings, children } = props;
  const [open, setOpen] = useState<"rules" | "menu" | null>(null);
  const close = () => setOpen(null);
  // A replay has no alerts of its own, and it still shows a banner that leads back to its live table.
  const onShow = [...(alerts && frame ? [frame.id, frame.rematch] : []), ...(props.onShow ?? [])];
  const [call, ...moreCalls] = useBanners(...onShow);
  const unread = useUnread(...onShow);
  const { trouble, strip, warning, note, aside, tip } = alerts ?? {};
  const callFirst = call && !trouble && (!warning || call.kind === "last_orders") && (!note || isNew(call));
  const stripFirst = strip && !trouble && !(callFirst && isNew(call));
  const alert = trouble ?? warning ?? note ?? aside;
  return (
    <>
      <div class="top-bar">
        <a class="button quiet square" href="/" aria-label={t("{site} home", { site: page.site.name })}>
          <Logo />
        </a>
        <hgroup>
          <h1 class="one-line">{title}</h1>
          <p class="one-line">{subtitle ?? (frame && termsAt(frame, game))}</p>
        </hgroup>
        {children}
        <SoundSwitch />
        {frame && <IconButton icon="book" label={t("Rules")} onClick={() => setOpen("rules")} />}
        <IconButton icon="menu" label={t("Menu")} count={unread} onClick={() => setOpen("menu")} />
        {open === "rules" && frame && game && (
          <Dialog title={t("This table’s rules")} onClose={close}>
            <TableRules frame={frame} game={game} />
          </Dialog>
        )}
        {open === "menu" && (
          <TableMenu frame={frame} canResign={canResign} unread={unread} onClose={close}>
            {settings}
          </TableMenu>
        )}
      </div>
      <div class="alerts" role="status">
        {stripFirst ? (
          strip
        ) : callFirst ? (
          <BannerStrip calls={[call, ...moreCalls]} />
        ) : alert ? (
          <p class={trouble || warning ? "offline" : ""}>
            <Icon name={trouble ? "offline" : warning ? "warning" : "clock"} /> <span>{alert}</span>
          </p>
        ) : (
          tip
        )}
      </div>
    </>
  );
}
