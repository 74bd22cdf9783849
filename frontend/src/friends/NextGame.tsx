// The one tap that leads to the next game, and its countdown.

import { useEffect } from "preact/hooks";
import { api } from "../core/api";
import { t } from "../core/language";
import { listen } from "../core/messages";
import { type Frame, gameOf, hasSeatToTake, ownSeats } from "../core/protocol";
import type { Night } from "../core/wire";
import { sitDown } from "../fairness/sitting";
import { noteReached } from "../nights/goToTable";
import { Icon } from "../ui/Icon";
import { beckon } from "../ui/sound";
import { useTitleFlag } from "../ui/title";
import { announce } from "../ui/toast";
import { useVisible } from "../ui/useVisible";
import { Countdown } from "./Countdown";
import { type Acting, isSittingOut, type Table } from "./table";

/** Calls the viewer when a countdown starts. Someone who is waiting to be dealt in need not tap. */
export function useCountdown(table: Table, open: Frame | undefined): void {
  const due = !!open && hasSeatToTake(open);
  const visible = useVisible();
  const unasked = due && table.friends.waiting && visible;
  useTitleFlag(due ? t("Are you in?") : null);
  useEffect(() => {
    if (!open || !due) return;
    noteReached(open.id);
    announce(t("The next game is about to be dealt."));
    beckon();
  }, [open?.id, due]);
  useEffect(() => {
    if (!open || !unasked) return;
    const sit = () => void sitDown(open).catch(() => {}); // the button is still there
    sit();
    return listen("connected", sit);
  }, [open?.id, unasked]);
}

/** Comes back to the table if need be, starts the countdown unless it is running, and takes the seat. */
export async function getReady({ table, send }: Acting, open: Frame | undefined): Promise<void> {
  const fetchGame = ({ seats: [game] }: Night) =>
    game?.real ? undefined : api<Frame>(`matches/${game?.match}/`);
  const now = isSittingOut(table) ? await send("join/") : table;
  // The night's messages lag a little, so only a frame can say whether the countdown is running.
  const current = now.seats[0]?.status === "open" && !open ? await fetchGame(now) : open;
  const game =
    current?.status === "open" ? current : await send("next/", { round: now.round + 1 }).then(fetchGame);
  if (game?.status === "open" && (ownSeats(game).length || now.my_match === game.id)) await sitDown(game);
}

interface Props extends Acting {
  open: Frame | undefined;
  busy: boolean;
  /** Without this, the button submits its form. */
  onClick?(): void;
}

export function NextGame({ table, games, open, busy, onClick }: Props) {
  const game = gameOf(games, open?.game ?? table.friends.next.game).title;
  const seated = !!open && ownSeats(open).length > 0;
  const ready = seated && !hasSeatToTake(open);
  const noRoom = open && !seated && !isSittingOut(table);
  const calledOff = !open && table.seats[0]?.status === "aborted" && !table.seats[0].real;
  function label(): string {
    if (ready) return t("You’re ready");
    if (open || isSittingOut(table)) return t("Deal me in: {game}", { game });
    return table.friends.played ? t("Next game: {game}", { game }) : t("Start {game}", { game });
  }
  return (
    <div class="next-game">
      {open && <Countdown table={table} open={open} />}
      {calledOff && <p class="muted small">{t("The last game was called off, and does not count.")}</p>}
      {noRoom ? (
        <p class="muted">{t("You have no seat in this game. You are dealt into the next.")}</p>
      ) : (
        <button
          type={onClick ? "button" : "submit"}
          class={`button large wide ${ready ? "" : "primary"}`}
          aria-disabled={busy || ready}
          onClick={onClick}
        >
          <Icon name={ready ? "check" : "play"} />
          {label()}
        </button>
      )}
    </div>
  );
}
