// The way from any page to a night's table.

import { useEffect } from "preact/hooks";
import { useCalls } from "../core/me";
import { recall, remember } from "../core/preferences";
import { goTo } from "../core/repeats";
import { useVisible } from "../ui/useVisible";

const SENT_TO = "sent-to-table";

/** Only once for each table, so that someone who cannot sit down is free to go and put that right. */
export function useWayToTable(match: string | null | undefined): void {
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
  useWayToTable(useCalls().results.find(({ kind, dismissed }) => kind === "seated" && !dismissed)?.match);
  return null;
}
