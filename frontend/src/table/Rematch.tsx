import { useState } from "preact/hooks";
import { api } from "../core/api";
import { t } from "../core/language";
import type { Frame } from "../core/protocol";
import { useRefetch } from "../core/refetch";
import { openTable } from "../fairness/sitting";
import { useBan } from "../notifications/useBanners";
import { Icon } from "../ui/Icon";
import { useTask } from "../ui/useTask";

const AFTER_CASUAL = {
  offer: t("Rematch"),
  join: t("Join the rematch"),
  go: t("Go to the rematch"),
  watch: t("Watch the rematch"),
  see: t("See the rematch"),
};
const AFTER_RANKED = {
  offer: t("Unrated rematch"),
  join: t("Join the unrated rematch"),
  go: t("Go to the unrated rematch"),
  watch: t("Watch the unrated rematch"),
  see: t("See the unrated rematch"),
};

const RATED = {
  offer: t("Rated rematch"),
  join: t("Join the rated rematch"),
  go: t("Go to the rated rematch"),
  watch: t("Watch the rated rematch"),
  see: t("See the rated rematch"),
};

/** Returns the rematch's own frame, and keeps it up to date until it has been dealt or called off. */
function useOffer(id: string | null): [Frame | undefined, (offer: Frame) => void] {
  const [offer, setOffer] = useState<Frame>();
  const current = offer?.id === id ? offer : undefined;
  const settled = !!current && current.status !== "open";
  // Those who were invited hear of a change sooner, since it changes their calls too.
  useRefetch(id && !settled ? () => api<Frame>(`matches/${id}/`).then(setOffer) : null, {
    subject: `match:${id}`,
    on: ["calls"],
    fallback: 4000,
  });
  return [current, setOffer];
}

function whatBecameOf({ status, reason, me }: Frame, played: boolean): string | undefined {
  if (status === "aborted")
    return reason === "expired" ? t("The offer of a rematch ran out.") : t("The rematch was called off.");
  if (me !== null || !played) return undefined;
  return status === "open" ? t("You have no seat at the rematch.") : t("The rematch started without you.");
}

export function Rematch({ frame }: { frame: Frame }) {
  const [busy, run] = useTask();
  const [offer, setOffer] = useOffer(frame.rematch);
  const played = frame.me !== null;
  const opponents = frame.players.filter(({ kind }) => kind !== "gone").length - 1;
  if (useBan() || (frame.rematch ? !offer : !opponents)) return null;

  // After a ranked match the large button leads to the queue, so the rematch gets a plain one.
  const look = frame.origin === "queue" && played ? "button" : "button primary large";
  const standing = offer?.status === "aborted" ? undefined : offer;
  const mayRate =
    frame.ranked && frame.players.length === 2 && frame.players.every(({ kind }) => kind !== "gone");
  const rated = standing ? standing.ranked : mayRate;
  const words = rated ? RATED : frame.ranked ? AFTER_RANKED : AFTER_CASUAL;
  const invited =
    standing?.status === "open" && standing.me !== null && !standing.players[standing.me]?.present;
  const news = offer && whatBecameOf(offer, played);
  const ask = (ranked: boolean) => () => openTable(`matches/${frame.id}/rematch/`, { away: true, ranked });
  const decline = () => api<Frame>(`matches/${frame.rematch}/decline/`, "POST").then(setOffer);

  return (
    <>
      {news && (
        <p class="muted" role="status">
          {news}
        </p>
      )}
      {standing && !invited && (
        <a class={look} href={`/m/${standing.id}/`}>
          {standing.me !== null ? words.go : standing.status === "playing" ? words.watch : words.see}
        </a>
      )}
      {played && (invited || !standing) && (
        <div class="rematch">
          <button type="button" class={look} aria-disabled={busy} onClick={() => run(ask(rated))}>
            <Icon name="repeat" />
            {invited ? words.join : words.offer}
          </button>
          {mayRate && !invited && (
            <button type="button" class="button" aria-disabled={busy} onClick={() => run(ask(false))}>
              {AFTER_RANKED.offer}
            </button>
          )}
          {invited && (
            <button type="button" class="button quiet" aria-disabled={busy} onClick={() => run(decline)}>
              {t("No thanks")}
            </button>
          )}
        </div>
      )}
    </>
  );
}
