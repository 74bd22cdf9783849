import { useEffect } from "preact/hooks";
import { api } from "../core/api";
import type { Frame } from "../core/protocol";
import { goToTable } from "../core/session";
import { plural } from "../core/words";
import { Emblem } from "../pages/GameTile";
import { Dialog } from "../ui/Dialog";
import { play } from "../ui/sound";
import { useTask } from "../ui/useTask";
import { askQueue, type Ticket, useTicket } from "./ticket";

function Paired({ ticket }: { ticket: Ticket }) {
  const [busy, run] = useTask();
  useEffect(() => {
    const title = document.title;
    document.title = "● Match found · Taproom";
    play("turn");
    return () => {
      document.title = title;
    };
  }, []);
  const join = () => api<Frame>(`matches/${ticket.match}/join/`, "POST").then(goToTable);
  return (
    <Dialog title="Match found">
      <div class="felt queue-found">
        <Emblem game={ticket.games[0] ?? ""} />
      </div>
      <p>
        Your seat is held for <b>{plural(ticket.join_within ?? 0, "second")}</b>. Turning it down earns a wait
        before you may queue again.
      </p>
      <button type="button" class="button primary large" aria-disabled={busy} onClick={() => run(join)}>
        Join the match
      </button>
      <button
        type="button"
        class="button quiet"
        aria-disabled={busy}
        onClick={() => run(() => askQueue("DELETE"))}
      >
        Turn it down
      </button>
    </Dialog>
  );
}

/** On every page of a member's. */
export function QueueWatch() {
  const ticket = useTicket();
  if (ticket?.status === "paired" && ticket.join_within !== null) return <Paired ticket={ticket} />;
  if (ticket?.status !== "waiting" || location.pathname === "/ranked/") return null;
  return (
    <p class="notice queue-notice">
      You are waiting in <a href="/ranked/">the ranked queue</a>. You will be called here.
    </p>
  );
}
