// The controls with which the viewer takes a seat or gives it up.

import { useState } from "preact/hooks";
import type { ApiError } from "../core/api";
import type { MatchProps } from "../core/extension";
import { goTo } from "../core/idempotency";
import { t } from "../core/language";
import { useCalls } from "../core/me";
import type { Frame } from "../core/protocol";
import { asUserOrGuest } from "../core/session";
import { sitDown } from "../fairness/sitting";
import { termsOf } from "../table/phrases";
import { Dialog } from "../ui/Dialog";
import { NicknameField, nicknameIn, useNicknameForm } from "../ui/NicknameField";
import { toast } from "../ui/toast";
import { useTask } from "../ui/useTask";
import { post } from "./requests";

export function JoinForm({ frame, game }: MatchProps) {
  // The whole page must learn who the viewer now is.
  const { busy, run, submit } = useNicknameForm(() => sitDown(frame).then(() => location.reload()));
  const host = frame.hosted_by === null ? undefined : frame.players[frame.hosted_by];
  const invited = frame.me !== null && host;
  const challenged = invited && frame.origin === "challenge";
  const decline = () => post(frame, "decline").then(() => goTo("/"));
  return (
    <form class="panel stack" onSubmit={submit}>
      <h2>
        {challenged ? t("{player} challenges you", { player: host.name }) : t("There’s a seat for you")}
      </h2>
      {challenged && (
        <p>
          {termsOf(frame, game)}
          {frame.ranked && <span class="help">{t("It will count towards your rating.")}</span>}
        </p>
      )}
      <NicknameField />
      <button type="submit" class="button primary large" aria-disabled={busy}>
        {challenged ? t("Accept") : t("Take a seat")}
      </button>
      {invited && (
        <button type="button" class="button" aria-disabled={busy} onClick={() => run(decline)}>
          {t("Decline")}
        </button>
      )}
    </form>
  );
}

function Renaming() {
  const [busy, run] = useTask();
  function rename(event: SubmitEvent) {
    const nickname = nicknameIn(event);
    if (nickname.trim()) run(() => asUserOrGuest(async () => toast(t("Nickname saved.")), nickname));
    else toast(t("A nickname needs a letter or a digit, so yours is unchanged."), "error");
  }
  return (
    <form class="renaming" onSubmit={rename}>
      <NicknameField />
      <button type="submit" class="button" aria-disabled={busy}>
        {t("Save")}
      </button>
    </form>
  );
}

export function OwnSeat({ frame, onTooLate }: { frame: Frame; onTooLate(): void }) {
  const [busy, run] = useTask();
  const [closing, setClosing] = useState(false);
  const { me } = useCalls();
  const company = frame.players.some(
    ({ kind, present }, index) => present && kind !== "bot" && index !== frame.me,
  );

  const go = (how: "leave" | "close") =>
    run(() =>
      post(frame, how).then(
        () => goTo("/"),
        (error: ApiError) => {
          if (error.code !== "already_started") throw error;
          onTooLate();
        },
      ),
    );

  return (
    <section class="panel stack">
      {me?.guest && <Renaming />}
      {(company || !frame.host) && (
        <button type="button" class="button" aria-disabled={busy} onClick={() => go("leave")}>
          {t("Leave the table")}
        </button>
      )}
      {frame.host && company && !frame.seats_reserved && (
        <p class="help">{t("If you leave, someone who stays becomes the host.")}</p>
      )}
      {frame.host && (
        <button
          type="button"
          class={`button ${company ? "quiet" : ""}`}
          aria-disabled={busy}
          onClick={() => (company ? setClosing(true) : go("leave"))}
        >
          {t("Close the table")}
        </button>
      )}
      {closing && (
        <Dialog title={t("Close the table for everyone?")} onClose={() => setClosing(false)}>
          <button type="button" class="button" onClick={() => setClosing(false)}>
            {t("Keep it open")}
          </button>
          <button type="button" class="button danger" aria-disabled={busy} onClick={() => go("close")}>
            {t("Yes, close it")}
          </button>
        </Dialog>
      )}
    </section>
  );
}
