// The buttons that report or block a player.

import "./report.css";
import { useState } from "preact/hooks";
import { api } from "../core/api";
import type { PlayerMenuProps } from "../core/extension";
import { t } from "../core/language";
import { publish } from "../core/messages";
import { asUserOrGuest } from "../core/session";
import { usePerson } from "../table/usePerson";
import { DialogButton } from "../ui/Dialog";
import { Icon } from "../ui/Icon";
import { TaskButton } from "../ui/TaskButton";
import { toast } from "../ui/toast";
import { useTask } from "../ui/useTask";

const OF_A_LINE = { abuse: t("Abuse"), spam: t("Spam"), other: t("Something else") };
const OF_A_PLACE = { name: t("Offensive name"), ...OF_A_LINE };
const OF_A_PLAYER = {
  abuse: t("Abuse"),
  cheating: t("Cheating"),
  stalling: t("Stalling"),
  name: t("Offensive name"),
  farming: t("Rating farming"),
  other: t("Something else"),
};

interface Subject {
  username?: string;
  club?: string;
  night?: string;
  match?: string;
  message?: number;
}

/** Lists the reasons for a report. Choosing one sends the report. */
export function ReportReasons({ done, ...subject }: Subject & { done(): void }) {
  const [text, setText] = useState("");
  const [busy, run] = useTask();
  async function send(reason: string) {
    await api("reports/", "POST", { ...subject, reason, text });
    done();
    toast(t("Thank you. A moderator will look at it."));
  }
  return (
    <>
      <fieldset class="report-reasons">
        <legend>{t("Send a report for")}</legend>
        {Object.entries(subject.message ? OF_A_LINE : subject.username ? OF_A_PLAYER : OF_A_PLACE).map(
          ([reason, label]) => (
            <button
              key={reason}
              type="button"
              class="button"
              aria-disabled={busy}
              onClick={() => run(() => asUserOrGuest(() => send(reason)))}
            >
              {label}
            </button>
          ),
        )}
      </fieldset>
      <details>
        <summary>{t("Add a note first")}</summary>
        <textarea
          aria-label={t("Note")}
          maxLength={1000}
          onInput={(event) => setText(event.currentTarget.value)}
        />
      </details>
      <p class="help">{t("They are not told who reported them.")}</p>
    </>
  );
}

export function Block({
  username,
  blocked: atFirst,
  done,
}: {
  username: string;
  blocked: boolean;
  done?(): void;
}) {
  const [blocked, setBlocked] = useState(atFirst);
  async function toggle() {
    await (blocked ? api(`blocks/${username}/`, "DELETE") : api("blocks/", "POST", { username }));
    setBlocked(!blocked);
    done?.();
    publish({ type: "chat_changed" });
    toast(blocked ? t("Unblocked.") : t("Blocked: no chat from them, and you are never paired."));
  }
  return <TaskButton label={blocked ? t("Unblock") : t("Block")} task={() => asUserOrGuest(toggle)} />;
}

export function ReportAndBlockAtTable({ frame, index, close }: PlayerMenuProps) {
  const person = usePerson(frame, index);
  if (!person) return null;
  return (
    <>
      <Block username={person.username} blocked={person.blocked} />
      <ReportReasons username={person.username} match={frame.id} done={close} />
    </>
  );
}

export function ReportButton({ name, ...subject }: Subject & { name: string }) {
  return (
    <DialogButton
      heading={t("Report {name}", { name })}
      dialog={(close) => <ReportReasons {...subject} done={close} />}
    >
      <Icon name="flag" />
      {t("Report")}
    </DialogButton>
  );
}

/** Draws the buttons to report and to block, on a player's profile. */
export const ReportAndBlock = ({ username, blocked }: { username: string; blocked: boolean }) => (
  <div class="row">
    <Block username={username} blocked={blocked} />
    <ReportButton name={username} username={username} />
  </div>
);
