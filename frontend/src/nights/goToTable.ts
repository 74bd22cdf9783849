// Takes a player from any page to their table in a night.

import { useEffect } from "preact/hooks";
import { goTo } from "../core/idempotency";
import { useCalls } from "../core/me";
import { recall, remember } from "../core/preferences";
import { useVisible } from "../ui/useVisible";

const SENT_TO = "sent-to-table";

/** Goes to the table only once, so that someone who cannot sit down may leave and put that right. */
export function useGoToTable(match: string | null | undefined): void {
  const visible = useVisible();
  useEffect(() => {
    if (!match || !visible || recall(SENT_TO, "") === match) return;
    const playing = document.querySelector('.screen[data-status="playing"]:not([data-origin="night"]) .mine');
    if (playing || location.pathname.startsWith("/admin/")) return;
    remember(SENT_TO, match);
    if (location.pathname !== `/m/${match}/`) goTo(`/m/${match}/`);
  }, [match, visible]);
}

export function GoToSeat() {
  useGoToTable(useCalls().results.find(({ kind, dismissed }) => kind === "seated" && !dismissed)?.match);
  return null;
}
