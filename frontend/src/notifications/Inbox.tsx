import { useEffect, useState } from "preact/hooks";
import { api } from "../core/api";
import { t } from "../core/language";
import { refresh, useCalls } from "../core/me";
import { useRefetch } from "../core/refetch";
import type { Entry, Notifications } from "../core/wire";
import { inWords } from "../core/zone";
import { TimeLeft } from "../table/time";
import { Icon } from "../ui/Icon";
import { TaskButton } from "../ui/TaskButton";
import { useVisible } from "../ui/useVisible";
import { markRead } from "./unread";

/** Draws the answers to an invitation. It is accepted at the table, where its rules can be read. */
function Answers({ entry }: { entry: Entry }) {
  const decline = () => api(`matches/${entry.match}/decline/`, "POST").finally(refresh);
  return (
    <div class="row">
      <a class="button primary" href={entry.url}>
        {t("See the table")}
      </a>
      <TaskButton label={t("Decline")} task={decline} />
    </div>
  );
}

export function Inbox({ entries: first }: { entries: Entry[] }) {
  // Entries that were unread keep their "New" badge for as long as the page is open.
  const [fresh] = useState(new Set<number>());
  const [calls, visible] = [useCalls(), useVisible()];
  const [entries, setEntries] = useState(first);
  const load = () => api<Notifications>("notifications/").then(({ results }) => setEntries(results));
  useRefetch(calls.me && load, { on: ["calls"] });
  for (const { id, read } of entries) if (!read) fresh.add(id);
  useEffect(() => {
    if (visible && entries[0] && calls.inbox.unread) markRead({ up_to: entries[0].id });
  }, [entries, visible]);

  if (!entries.length) {
    return (
      <div class="empty">
        <Icon name="bell" />
        <p>{t("Nothing needs you. Challenges, your turns in slow matches and results will come here.")}</p>
      </div>
    );
  }
  return (
    <ul class="panel inbox" aria-label={t("Notifications")}>
      {entries.map((entry) => (
        <li key={entry.id}>
          <a href={entry.url}>
            <span>
              {fresh.has(entry.id) && <span class="badge brass">{t("New")}</span>} {entry.text}
            </span>
            <small class="help">
              {entry.until && entry.match ? (
                <TimeLeft deadline={entry.until} />
              ) : (
                inWords(entry.created_at, "short_moment")
              )}
            </small>
          </a>
          {["challenge", "rematch"].includes(entry.kind) && <Answers entry={entry} />}
        </li>
      ))}
    </ul>
  );
}
