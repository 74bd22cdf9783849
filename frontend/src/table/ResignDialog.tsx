import { useState } from "preact/hooks";
import { api } from "../core/api";
import { t } from "../core/language";
import type { Frame } from "../core/protocol";
import { Dialog } from "../ui/Dialog";
import { showError } from "../ui/toast";

export function ResignDialog({
  frame,
  onClose,
  children,
}: {
  frame: Frame;
  onClose(): void;
  children?: string;
}) {
  // On a shared phone the turn may move on while this is open, and the next player must not be resigned.
  const [seat] = useState(frame.seat);
  const player = frame.seats.length > 0 && frame.players[seat ?? -1]?.name;
  function resign() {
    onClose(); // the dialog must close first, or the result could not take the focus
    api(`matches/${frame.id}/resign/`, "POST", { seat }).catch(showError);
  }
  const place = frame.forfeits.length
    ? t("You will be placed below everyone who is still playing.")
    : t("You will be placed last.");
  return (
    <Dialog
      title={player ? t("Does {player} resign?", { player }) : t("Resign this match?")}
      onClose={onClose}
    >
      {children && <p>{children}</p>}
      <p>
        {place} {frame.ranked && t("It will count towards your rating.")}
      </p>
      <button type="button" class="button" onClick={onClose}>
        {t("Keep playing")}
      </button>
      <button type="button" class="button danger" onClick={resign}>
        {t("Yes, resign")}
      </button>
    </Dialog>
  );
}
