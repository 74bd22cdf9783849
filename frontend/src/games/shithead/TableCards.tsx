import { t, tn } from "../../core/language";
import { listOf } from "../../core/words";
import { Card, cardName } from "../../ui/pieces";
import { slotsOf } from "./cards";
import type { PlayerView, View } from "./types";

export function tableCardsText({ face_up, blind }: PlayerView): string {
  const shown = face_up.length ? `${t("{cards} face up", { cards: listOf(face_up.map(cardName)) })}, ` : "";
  return shown + tn("{count} blind card", "{count} blind cards", blind.length);
}

/** Draws a seat's places. Each has a blind card under a face-up one. */
export function TableCards({ view, of }: { view: View; of: number }) {
  const player = view.players[of];
  if (!player) return null;
  return (
    <span
      class={`sh-places ${view.secrets ? "revealed" : ""} ${view.rules.table_cards > 3 ? "slim" : ""}`}
      style={{ "--places": view.rules.table_cards }}
      role="img"
      aria-label={tableCardsText(player)}
    >
      {slotsOf(view).map((slot) => (
        <span key={slot} class="sh-place">
          {player.blind.includes(slot) && <Card card={view.secrets?.blind[of]?.[slot]} mini label="" />}
          {player.face_up[slot] && <Card card={player.face_up[slot]} mini label="" />}
        </span>
      ))}
    </span>
  );
}
