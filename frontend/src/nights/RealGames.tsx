import { useApi } from "../core/api";
import { t, tn } from "../core/language";
import type { Scorecards } from "../core/wire";
import { DialogButton } from "../ui/Dialog";
import { type NightProps, titleOf } from "./words";

function List({ night, games }: NightProps) {
  const { data, error } = useApi<Scorecards>(`nights/${night.id}/scorecards/`);
  if (!data) return <p class="muted">{error?.message ?? t("Loading…")}</p>;
  const notes = { open: "", playing: t("No result yet"), finished: "", aborted: t("Not played") };
  return (
    <ul class="listings night-list">
      {data.results.map((card) => (
        <li key={card.id}>
          <a href={card.url}>
            <span class="rank figure">{card.table}</span>
            <div>
              <b>{titleOf(games, card.game)}</b>
              <small class="muted">
                {[card.void ? t("Void") : notes[card.status], card.names.join(", ")]
                  .filter(Boolean)
                  .join(" · ")}
              </small>
            </div>
            <span class="button">{t("Open")}</span>
          </a>
        </li>
      ))}
    </ul>
  );
}

/** Says how many results were typed in, and leads to their scorecards, where they can be corrected. */
export function RealGames({ night, games }: NightProps) {
  if (!night.rounds.slice(0, night.round).some(({ real }) => real)) return null;
  return (
    <DialogButton
      class="button quiet"
      heading={t("Real games")}
      dialog={() => <List night={night} games={games} />}
    >
      {night.typed_in
        ? tn(
            "Scorecards: {count} result was typed in",
            "Scorecards: {count} results were typed in",
            night.typed_in,
          )
        : t("Scorecards")}
    </DialogButton>
  );
}
