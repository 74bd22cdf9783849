// What a table's page adds when the table belongs to a night or a club.

import { useEffect, useRef, useState } from "preact/hooks";
import type { MatchProps } from "../core/extension";
import { moduleOf } from "../core/games";
import { isLeaving } from "../core/idempotency";
import { t } from "../core/language";
import { page } from "../core/page";
import { type Frame, hasSeatToTake, isAtFriendsTable, isOver, ownSeats } from "../core/protocol";
import { overSocket, sitDown } from "../fairness/sitting";
import { whyNotPlaying } from "../table/phrases";
import { showError } from "../ui/toast";
import { useListener } from "../ui/useListener";
import { useVisible } from "../ui/useVisible";
import { noteReached } from "./goToTable";

const SECONDS_ON_THE_RESULT = 10;

/** Takes the viewer's seat without asking, since joining a night means playing at each of its tables. */
export function useNightSeat(frame: Frame): void {
  const due = frame.origin === "night" && frame.status === "open" && hasSeatToTake(frame);
  const visible = useVisible();
  useEffect(() => {
    if (frame.origin === "night" && frame.status === "open" && ownSeats(frame).length) noteReached(frame.id);
  }, []);
  useEffect(() => {
    if (due && visible) sitDown(frame, overSocket).catch(showError);
  }, [due, visible]);
}

/** Links back to the night. If the match ended on this page, it goes there unless the viewer acts first. */
export function BackToNight({ frame }: { frame: Frame }) {
  const { url, over } = page.context ?? {};
  const [left, setLeft] = useState(over ? null : SECONDS_ON_THE_RESULT);
  const link = useRef<HTMLAnchorElement>(null);
  const stay = () => setLeft(null);
  useListener("click", stay);
  useListener("keydown", stay);
  useEffect(() => {
    if (!url || left === null) return;
    const timer = setTimeout(
      () => (left > 1 ? setLeft(left - 1) : isLeaving() || link.current?.click()),
      1000,
    );
    return () => clearTimeout(timer);
  }, [left]);
  return url ? (
    <a ref={link} class="button primary large" href={url}>
      {isAtFriendsTable(frame) ? t("Back to the table") : t("Back to the night")}{" "}
      {left && <span class="badge">{left}</span>}
    </a>
  ) : null;
}

/** Links to the night's other tables, for someone who has no more turns in this match. */
export function OtherTables({ frame, game }: MatchProps) {
  const url = frame.origin === "night" && page.context?.url;
  return url && !isOver(frame) && !frame.seats.length && whyNotPlaying(frame, moduleOf(game.key)) ? (
    <a class="button primary next-turn" href={`${url}#tables`}>
      {t("All tables")}
    </a>
  ) : null;
}
