import "./queue.css";
import { useEffect } from "preact/hooks";
import { api } from "../core/api";
import { rich, t, tn } from "../core/language";
import type { Frame } from "../core/protocol";
import { goToTable } from "../core/session";
import { sitDown } from "../fairness/sitting";
import { Dialog } from "../ui/Dialog";
import { Emblem } from "../ui/Emblem";
import { play } from "../ui/sound";
import { TaskButton } from "../ui/TaskButton";
import { useTitleFlag } from "../ui/title";
import { useTask } from "../ui/useTask";
import { askQueue, onQueuePage, type Ticket, useFreshTicket, useTicket, useTicketAge } from "./ticket";

function Paired({ ticket }: { ticket: Ticket }) {
  const [busy, run] = useTask();
  const age = useTicketAge();
  useTitleFlag(t("Match found"));
  useEffect(() => play("turn"), []);
  const join = () =>
    api<Frame>(`matches/${ticket.match}/`)
      .then((table) => sitDown(table))
      .then(goToTable);
  return (
    <Dialog title={t("Match found")}>
      <div class="felt queue-found">
        <Emblem game={ticket.games[0] ?? ""} />
      </div>
      <p>
        {rich(t("A ranked match of <b>{game}</b>."), { game: ticket.title })}{" "}
        {rich(
          tn(
            "Your seat is held for <b>{count} second</b>.",
            "Your seat is held for <b>{count} seconds</b>.",
            Math.max(0, (ticket.join_within ?? 0) - age),
          ),
        )}{" "}
        {t("Turning it down, or not joining, earns a wait before you may queue again.")}
      </p>
      <button type="button" class="button primary large" aria-disabled={busy} onClick={() => run(join)}>
        {t("Join the match")}
      </button>
      <button
        type="button"
        class="button quiet"
        aria-disabled={busy}
        onClick={() => run(() => askQueue("DELETE"))}
      >
        {t("Turn it down")}
      </button>
    </Dialog>
  );
}

export function Pairing() {
  const ticket = useFreshTicket();
  return ticket?.status === "paired" && ticket.join_within !== null ? <Paired ticket={ticket} /> : null;
}

export const HELD = t("Your place in the ranked queue is held while you play.");

function whereYouStand({ held, put_back }: Ticket) {
  if (held) return HELD;
  const text = put_back
    ? t("You are back in <a>the ranked queue</a>, at the front. You will be called here.")
    : t("You are waiting in <a>the ranked queue</a>. You will be called here.");
  return rich(text, {}, "/ranked/");
}

/** Reminds the viewer that they are in the queue, because missing a pairing earns a ban. */
export function QueueNotice() {
  const ticket = useTicket();
  if (ticket?.status !== "waiting" || onQueuePage) return null;
  return (
    <div class="notice row banner">
      <p>{whereYouStand(ticket)}</p>
      <TaskButton label={t("Leave the queue")} task={() => askQueue("DELETE")} />
    </div>
  );
}
