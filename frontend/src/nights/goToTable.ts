// Takes a player from any page to their table in a night.

import { useEffect } from "preact/hooks";
import { goTo, isLeaving } from "../core/idempotency";
import { useCalls } from "../core/me";
import { recall, remember } from "../core/preferences";
import { useVisible } from "../ui/useVisible";

const REACHED = "reached-table";

let heading: string | undefined;

/** Call this on the table's page. Someone who cannot sit down there may then leave, and put that right. */
export const noteReached = (match: string) => remember(REACHED, match);

/** Goes to the table, unless the viewer has been there already. */
export function useGoToTable(match: string | null | undefined, there = `/m/${match}/`): void {
  const visible = useVisible();
  useEffect(() => {
    const here = location.pathname;
    if (!match || !visible || recall(REACHED, "") === match) return;
    if (here === there || here.startsWith("/admin/") || (isLeaving() && heading === there)) return;
    heading = there;
    goTo(there);
  }, [match, visible]);
}

export function GoToSeat() {
  const call = useCalls().results.find(({ kind, dismissed }) => kind === "seated" && !dismissed);
  useGoToTable(call?.match, call?.url);
  return null;
}
