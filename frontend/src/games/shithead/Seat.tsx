import "./seat.css";
import { t, tn } from "../../core/language";
import { DialogButton } from "../../ui/Dialog";
import { Icon } from "../../ui/Icon";
import { Card } from "../../ui/pieces";
import { backs } from "./cards";
import { Known } from "./Known";
import { Spread } from "./Spread";
import { useSuspense } from "./suspense";
import { TableCards, tableCardsText } from "./TableCards";
import type { Props, View } from "./types";

const MOST_BACKS = 7;

/** Draws a seat's badge, for turns that it must miss or for a swap that it has confirmed. */
export function SeatNote({ view, of }: { view: View; of: number }) {
  const { owed, left } = view.players[of] ?? {};
  if (left) return null;
  if (view.phase === "swap" && !view.to_act.includes(of)) {
    return (
      <span class="badge brass seat-note">
        <Icon name="check" /> {t("Ready")}
      </span>
    );
  }
  return owed && view.phase === "play" ? (
    <span class="badge danger seat-note">{t("Misses {count}", { count: owed })}</span>
  ) : null;
}

export function Seat(props: Props & { of: number }) {
  const { of } = props;
  const view = useSuspense(props) ?? props.view;
  const player = view.players[of];
  if (!player) return null;
  const shown = player.hand ?? player.known;
  const unseen = player.hand_count - shown.length;
  const spreads = () => (
    <>
      <Spread title={t("In hand")} cards={[...shown, ...backs(unseen)]} />
      {!player.hand && shown.length > 0 && (
        <p class="muted small">
          {tn(
            "Everyone saw {count} card go into this hand.",
            "Everyone saw {count} cards go into this hand.",
            shown.length,
          )}
        </p>
      )}
      <Spread title={t("Face up")} cards={player.face_up} />
      <Spread
        title={t("Blind")}
        cards={player.blind.map((slot) => view.secrets?.blind[of]?.[slot] ?? null)}
      />
    </>
  );

  return (
    <div class={`sh-seat ${player.place || player.left ? "gone" : ""}`}>
      <DialogButton
        class="piece"
        aria-label={`${props.name(of)}: ${t("{count} in hand", { count: player.hand_count })}, ${tableCardsText(player)}`}
        heading={props.name(of)}
        dialog={spreads}
      >
        <TableCards view={view} of={of} />
        <span class="sh-held">
          {backs(Math.min(player.hand_count, MOST_BACKS)).map((_, index, all) => (
            <Card key={index} label="" style={{ "--at": index - (all.length - 1) / 2 }} />
          ))}
          {player.hand_count > 0 && <b class="figure">{player.hand_count}</b>}
          {shown.length > 0 && <Icon name="eye" />}
        </span>
        <Known roles={view} cards={shown} />
      </DialogButton>
      <SeatNote view={view} of={of} />
    </div>
  );
}
