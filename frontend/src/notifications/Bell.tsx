import "./inbox.css";
import { t } from "../core/language";
import { useCalls } from "../core/me";
import { Icon } from "../ui/Icon";
import { withCount } from "../ui/IconButton";
import { useUnread } from "./unread";

export function Bell() {
  const [{ me }, unread] = [useCalls(), useUnread()];
  if (!me) return null;
  return (
    <a class="button quiet square icon-button" href="/inbox/" aria-label={withCount(t("Inbox"), unread)}>
      <Icon name="bell" />
      {unread > 0 && <span class="badge brass">{unread}</span>}
    </a>
  );
}
