// What a pad asks when its waiting entries cannot simply be sent. Nothing is dropped unless the user says so.

import { t, tn } from "../core/language";
import { Dialog } from "../ui/Dialog";
import { TaskButton } from "../ui/TaskButton";
import { Entries } from "./Entries";
import { linesOf, withQueue } from "./sums";
import type { Pad } from "./usePad";

export function Conflict({ card, outbox }: Pad) {
  const { queue } = outbox;
  const lines = linesOf(card);
  const choose = (label: string, choice: () => void) => (
    <button type="button" class="button" onClick={choice}>
      {label}
    </button>
  );
  return (
    <Dialog title={t("Two phones disagree")}>
      <div class="pad-versions">
        <h3>{t("Entered on another phone")}</h3>
        <Entries lines={lines} seq={queue.seq} label={t("Entered on another phone")} />
        <h3>{t("Entered on this phone")}</h3>
        <Entries lines={withQueue(lines, queue)} seq={queue.seq} label={t("Entered on this phone")} />
      </div>
      {choose(t("Keep theirs, and drop mine"), () => outbox.drop())}
      {choose(t("Undo theirs, and use mine"), () => outbox.overrule())}
      {choose(t("Keep both: mine come after"), () => outbox.drop(0))}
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
        <b>{queue.entries[0]?.text}</b> {reason}{" "}
        {card.role && card.status === "playing" && t("Enter it again.")}{" "}
        {later > 0 && tn("{count} later entry is waiting.", "{count} later entries are waiting.", later)}
      </p>
      <div class="row">
        <button type="button" class="button" onClick={() => outbox.drop(card.role ? 1 : 0)}>
          {card.role ? t("Skip it") : t("Try again")}
        </button>
        <TaskButton label={t("Drop them all")} warning={waiting} task={async () => outbox.drop()} />
      </div>
    </div>
  );
}
