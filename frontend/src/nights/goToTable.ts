// Takes a player from any page to their table in a night.

import { useEffect } from "preact/hooks";
import { crowd } from "../core/crowd";
import { goTo, isLeavingFor } from "../core/idempotency";
import { useCalls } from "../core/me";
import { recall, remember } from "../core/preferences";
import type { Night, NightTable } from "../core/wire";
import { useVisible } from "../ui/useVisible";

const REACHED = "reached-table";
/** A night's page has this many milliseconds to show the table itself, which fails if it has no socket. */
const TO_SHOW_IN_PLACE = 5000;

/** Call this on the table's page. Someone who cannot sit down there may then leave, and put that right. */
export const noteReached = (match: string) => remember(REACHED, match);

export const hasReached = (match: string) => recall(REACHED, "") === match;

/** Goes to the table after `delay` milliseconds, unless the viewer has been there by then. */
function useGoToTable(match: string | null | undefined, there = `/m/${match}/`, delay = 0): void {
  const visible = useVisible();
  useEffect(() => {
    if (!match || !visible) return;
    const timer = setTimeout(() => {
      const here = location.pathname;
      if (!hasReached(match) && here !== there && !here.startsWith("/admin/") && !isLeavingFor(there))
        goTo(there);
    }, delay);
    return () => clearTimeout(timer);
  }, [match, visible]);
}

/** Returns the table at which the night has just seated the viewer. It knows that sooner than the banners do. */
export function dueTable(night: Night): NightTable | undefined {
  const own = night.one_table ? undefined : night.seats.find(({ match }) => match === night.my_match);
  return night.in_play && own?.status === (own?.real ? "playing" : "open") ? own : undefined;
}

export function useGoTo(night: Night, table: NightTable | undefined): void {
  useGoToTable(table?.match, table && pageOf(night, table));
}

export const pageOf = ({ id }: Night, { match, real }: Pick<NightTable, "match" | "real">) =>
  real ? `/n/${id}/card/${match}/` : `/m/${match}/`;

export function GoToSeat() {
  const call = useCalls().results.find(({ kind, dismissed }) => kind === "seated" && !dismissed);
  useGoToTable(call?.match, call?.url, crowd.size === null ? 0 : TO_SHOW_IN_PLACE);
  return null;
}
