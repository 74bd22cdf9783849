import { api } from "../core/api";
import type { Frame } from "../core/protocol";
import { Dialog } from "../ui/Dialog";
import { complain } from "../ui/toast";

export function ResignDialog({
  frame,
  onClose,
  children,
}: {
  frame: Frame;
  onClose(): void;
  children?: string;
}) {
  function resign() {
    onClose(); // first, or the result could not take the focus from under this dialog
    api(`matches/${frame.id}/resign/`, "POST").catch(complain);
  }
  const place = frame.forfeits.length ? "below everyone who is still playing" : "last";
  return (
    <Dialog title="Resign this match?" onClose={onClose}>
      {children && <p>{children}</p>}
      <p>
        You will be placed {place}
        {frame.ranked && ", and it will count towards your rating"}.
      </p>
      <button type="button" class="button" onClick={onClose}>
        Keep playing
      </button>
      <button type="button" class="button danger" onClick={resign}>
        Yes, resign
      </button>
    </Dialog>
  );
}
