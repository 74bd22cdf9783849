// Takes a player from any page to their table in a night.

import { useEffect } from "preact/hooks";
import { goTo, isLeavingFor } from "../core/idempotency";
import { useCalls } from "../core/me";
import { recall, remember } from "../core/preferences";
import type { Night, NightTable } from "../core/wire";
import { useVisible } from "../ui/useVisible";

const REACHED = "reached-table";

/** Call this on the table's page. Someone who cannot sit down there may then leave, and put that right. */
export const noteReached = (match: string) => remember(REACHED, match);

/** Goes to the table, unless the viewer has been there already. */
function useGoToTable(match: string | null | undefined, there = `/m/${match}/`): void {
  const visible = useVisible();
  useEffect(() => {
    const here = location.pathname;
    if (!match || !visible || recall(REACHED, "") === match) return;
    if (here === there || here.startsWith("/admin/") || isLeavingFor(there)) return;
    goTo(there);
  }, [match, visible]);
}

/** The night's own messages name the viewer's table sooner than the banners do. */
export function useGoToOwnTable(night: Night): void {
  const own = night.one_table ? undefined : night.seats.find(({ match }) => match === night.my_match);
  const due = own && own.status === (own.real ? "playing" : "open") && night.in_play;
  useGoToTable(due ? own.match : null, own && pageOf(night, own));
}

export const pageOf = ({ id }: Night, { match, real }: Pick<NightTable, "match" | "real">) =>
  real ? `/n/${id}/card/${match}/` : `/m/${match}/`;

export function GoToSeat() {
  const call = useCalls().results.find(({ kind, dismissed }) => kind === "seated" && !dismissed);
  useGoToTable(call?.match, call?.url);
  return null;
}
