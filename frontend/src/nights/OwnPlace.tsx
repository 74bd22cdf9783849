// The viewer's own part in a night: joining it, sitting out and leaving.

import { useState } from "preact/hooks";
import { rich, t, tn } from "../core/language";
import { me as viewer } from "../core/me";
import { page } from "../core/page";
import { isOver } from "../core/protocol";
import { until } from "../core/serverTime";
import type { Night } from "../core/wire";
import { NicknameField, useNicknameForm } from "../ui/NicknameField";
import { signInLink } from "../ui/signIn";
import { TaskButton } from "../ui/TaskButton";
import { useHash } from "../ui/useHash";
import { pageOf } from "./goToTable";
import type { Send } from "./useNight";
import { points } from "./words";

const CALLED_BEFORE = 15 * 60000;
const LAST_ROUND = t("The last round is being played.");

interface Props {
  night: Night;
  send: Send;
}

export function JoinForm({
  label,
  task,
  quiet,
}: {
  label: string;
  task(): Promise<unknown>;
  quiet?: boolean;
}) {
  const { busy, submit } = useNicknameForm(task);
  return (
    <form class="stack" onSubmit={submit}>
      <NicknameField />
      <button type="submit" class={`button ${quiet ? "" : "primary large"}`} aria-disabled={busy}>
        {label}
      </button>
    </form>
  );
}

/**
 * Makes whoever followed the organisers' link an organiser. The link's key is not sent with the page's
 * request.
 */
export function AcceptOrganiserRole({ night, send }: Props) {
  const hash = useHash();
  const [used, setUsed] = useState<object>();
  const key = hash.text.match(/^[a-z0-9]{16}/)?.[0];
  if (!key || hash === used || night.me?.organiser) return null;
  async function accept() {
    await send("organisers/", { key });
    history.replaceState(null, "", location.pathname);
    setUsed(hash);
  }
  return (
    <section class="panel stack">
      <h2>{t("You are asked to help run this night")}</h2>
      <JoinForm label={t("Become an organiser")} task={accept} />
    </section>
  );
}

interface PlaceProps extends Props {
  join(): Promise<unknown>;
}

function Joining({ night, join }: PlaceProps) {
  // A club's owner may run any of its nights, but comes to another member's to play.
  const runsIt = night.organisers.some(({ username }) => username === night.me?.username);
  const form = <JoinForm label={t("I’m in")} task={join} quiet={runsIt} />;
  if (runsIt) {
    return (
      <details class="panel play-too">
        <summary>{t("Play too")}</summary>
        {form}
      </details>
    );
  }
  const needsAccount = (night.ranked || !page.site.guests) && (viewer()?.guest ?? true);
  return (
    <section class="panel stack">
      {needsAccount ? (
        <a class="button primary large" href={signInLink()}>
          {t("Sign in to play")}
        </a>
      ) : (
        form
      )}
      {night.ranked && <p class="help">{t("It will count towards your rating.")}</p>}
      {night.in_play && (
        <p class="help">
          {night.round < night.rounds.length ? t("You will be seated in the next round.") : LAST_ROUND}
        </p>
      )}
      {night.club && !night.club.joined && (
        <p class="help">{t("Joining makes you a member of {club}.", { club: night.club.name })}</p>
      )}
    </section>
  );
}

function whatNext({ status, starts_at: start, round, rounds, unattended, me }: Night, busy?: boolean) {
  if (unattended && !me?.organiser) return t("The night is waiting for its organiser, who seems to be away.");
  if (status === "open" && start && until(start) > CALLED_BEFORE) {
    const text = t(
      "You will be called 15 minutes before the start: here, and by <a>push or mail</a> if you ask.",
    );
    return rich(text, {}, "/settings/notifications/");
  }
  if (round === rounds.length) return LAST_ROUND;
  if (busy)
    return t("You are in another match. If the next round starts before that ends, you miss the round.");
  return t("Keep this page open. It takes you to your table, unless you are then in another match.");
}

export function OwnPlace(props: PlaceProps) {
  const { night, send } = props;
  const state = night.me?.state ?? "left";
  if (state === "removed")
    return <p class="notice error">{t("An organiser has removed you from this night.")}</p>;
  if (state === "left" || state === "watching") return <Joining {...props} />;
  const table = night.seats.find((each) => each.match === night.my_match && !isOver(each));
  const row = night.standings.find(({ username }) => username === night.me?.username);
  const score = row && { place: row.place, players: night.standings.length, points: points(row.points) };
  const resting = state !== "in";
  return (
    <section class="panel stack own-place" aria-label={t("Your place")}>
      <h2 aria-live="polite">
        {resting
          ? t("You are sitting out")
          : row?.played
            ? tn(
                "Place {place} of {players}, with {points} point",
                "Place {place} of {players}, with {points} points",
                row.points,
                score,
              )
            : t("You’re in, {name}", { name: row?.name ?? (viewer()?.nickname || night.me?.username || "") })}
      </h2>
      {state === "missed" && (
        <p>{t("You missed your table, so the others are not waiting for you. Are you back?")}</p>
      )}
      {!resting && !table && <p>{whatNext(night, row?.busy)}</p>}
      {night.unattended && !night.me?.organiser && (
        <TaskButton
          label={t("Take over the night")}
          look="primary"
          warning={t("You become an organiser too, and the organiser is told.")}
          task={() => send("take-over/")}
        />
      )}
      {table && (
        <a class="button primary large" href={pageOf(night, table)}>
          {t("Back to table {number}", { number: table.number })}
        </a>
      )}
      <div class="row">
        {resting ? (
          <TaskButton key="back" label={t("I’m back")} look="primary large" task={() => send("join/")} />
        ) : (
          <TaskButton key="rest" label={t("Sit out")} task={() => send("rest/")} />
        )}
        <TaskButton
          label={t("Leave the night")}
          look="quiet"
          warning={
            table
              ? t("If you are still playing, you forfeit that match. Your points so far stay.")
              : t("Your points stay, and you can come back.")
          }
          task={() => send("leave/")}
        />
      </div>
    </section>
  );
}
