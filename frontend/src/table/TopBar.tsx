import "./screen.css";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { MatchProps } from "../core/extension";
import { t } from "../core/language";
import { page } from "../core/page";
import { BannerStrip } from "../notifications/BannerStrip";
import { useUnread } from "../notifications/unread";
import { isNew, useBanners } from "../notifications/useBanners";
import { Dialog } from "../ui/Dialog";
import { Icon } from "../ui/Icon";
import { IconButton } from "../ui/IconButton";
import { Logo } from "../ui/pieces";
import { termsOf } from "./phrases";
import { TableMenu } from "./TableMenu";
import { TableRules } from "./TableRules";

interface Props extends MatchProps {
  title: string;
  canResign?: boolean;
  /**
   * The table's alerts. It shows the first of: trouble, `warning`, a new banner, `note`, a banner, `aside`,
   * `tip`.
   * A `strip` is shown in their place, unless there is trouble or a new banner.
   */
  alerts?: {
    trouble?: string | null;
    strip?: ComponentChildren;
    warning?: string;
    note?: string;
    aside?: ComponentChildren;
    tip?: ComponentChildren;
  };
  children?: ComponentChildren;
}

export function TopBar({ frame, game, title, canResign = false, alerts, children }: Props) {
  const [open, setOpen] = useState<"rules" | "menu" | null>(null);
  const close = () => setOpen(null);
  // A replay has no alerts of its own, and it still shows a banner that leads back to its live table.
  const onShow = alerts ? [frame.id, frame.rematch] : [];
  const [call, ...moreCalls] = useBanners(...onShow);
  const unread = useUnread(...onShow);
  const { trouble, strip, warning, note, aside, tip } = alerts ?? {};
  const callFirst = call && !trouble && (!warning || call.kind === "last_orders") && (!note || isNew(call));
  const stripFirst = strip && !trouble && !(callFirst && isNew(call));
  const number = page.context?.table;
  const alert = trouble ?? warning ?? note ?? aside;
  return (
    <>
      <div class="top-bar">
        <a class="button quiet square" href="/" aria-label={t("{site} home", { site: page.site.name })}>
          <Logo />
        </a>
        <hgroup>
          <h1 class="one-line">{title}</h1>
          <p class="one-line">
            {number && `${t("Table {number}", { number })} · `}
            {termsOf(frame, game)}
          </p>
        </hgroup>
        {children}
        <IconButton icon="book" label={t("Rules")} onClick={() => setOpen("rules")} />
        <IconButton icon="menu" label={t("Menu")} count={unread} onClick={() => setOpen("menu")} />
        {open === "rules" && (
          <Dialog title={t("This table’s rules")} onClose={close}>
            <TableRules frame={frame} game={game} />
          </Dialog>
        )}
        {open === "menu" && <TableMenu frame={frame} canResign={canResign} unread={unread} onClose={close} />}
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
