// What a pad asks when its waiting entries cannot simply be sent. Nothing is dropped unless the user says so.

import { t, tn } from "../core/language";
import { Dialog } from "../ui/Dialog";
import { TaskButton } from "../ui/TaskButton";
import { Entries } from "./Entries";
import { linesOf, withQueue } from "./sums";
import type { Pad } from "./usePad";

/** Shows both phones' entries. If this one may not make any, it can only wait or give way. */
export function Conflict({ card, outbox }: Pad) {
  const { queue, trouble } = outbox;
  const denied = trouble?.kind === "denied" && trouble.reason;
  const lines = linesOf(card);
  const choose = (label: string, choice: () => void) => (
    <button type="button" class="button" onClick={choice}>
      {label}
    </button>
  );
  return (
    <Dialog title={denied ? t("Not sent yet") : t("Two phones disagree")}>
      {denied && <p class="notice error small">{denied}</p>}
      <div class="pad-versions">
        {card.seq > queue.seq && (
          <>
            <h3>{t("Entered on another phone")}</h3>
            <Entries lines={lines} seq={queue.seq} label={t("Entered on another phone")} />
          </>
        )}
        <h3>{t("Entered on this phone")}</h3>
        <Entries lines={withQueue(lines, queue)} seq={queue.seq} label={t("Entered on this phone")} />
      </div>
      {denied ? (
        <>
          {choose(t("Try again"), () => outbox.tryAgain())}
          {choose(t("Drop them all"), () => outbox.drop())}
          <a class="button" href="/">
            {t("Keep them for later")}
          </a>
        </>
      ) : (
        <>
          {choose(t("Keep theirs, and drop mine"), () => outbox.drop())}
          {choose(t("Undo theirs, and use mine"), () => outbox.overrule())}
          {choose(t("Keep both: mine come after"), () => outbox.drop(0))}
        </>
      )}
    </Dialog>
  );
}

export function Refusal({ card, outbox, reason }: Pad & { reason: string }) {
  const { queue } = outbox;
  const later = queue.entries.length - 1;
  const waiting = (
    <Entries lines={withQueue(linesOf(card), queue)} seq={queue.seq} label={t("Not sent yet")} />
  );
  return (
    <div class="pad-refusal notice error" role="alert">
      <p>
        <b>{queue.entries[0]?.text}</b> {reason} {card.status === "playing" && t("Enter it again.")}{" "}
        {later > 0 && tn("{count} later entry is waiting.", "{count} later entries are waiting.", later)}
      </p>
      <div class="row">
        <button type="button" class="button" onClick={() => outbox.drop(1)}>
          {t("Skip it")}
        </button>
        <TaskButton label={t("Drop them all")} warning={waiting} task={async () => outbox.drop()} />
      </div>
    </div>
  );
}
