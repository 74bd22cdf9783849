import "./change.css";
import { useApi } from "../core/api";
import type { MatchProps } from "../core/extension";
import { t } from "../core/language";
import type { RatingChanges } from "../core/wire";

export function RatingFigure({ label, before, after }: { label: string; before: number; after: number }) {
  const change = after - before;
  return (
    <>
      <span class="help">{label}</span>
      <span class="figure">{after}</span>{" "}
      <b class={change < 0 ? "bad" : "good"}>{change < 0 ? `−${-change}` : `+${change}`}</b>
    </>
  );
}

export function RatingChange({ frame }: MatchProps) {
  const rated = frame.ranked && frame.seat !== null;
  const changes = useApi<RatingChanges>(rated ? `matches/${frame.id}/ratings/` : null).data?.results;
  if (!rated) return null;
  const mine = changes?.find(({ seat }) => seat === frame.seat);
  return (
    <div class="row spread rating-change">
      <p role="status">
        {mine && (
          <RatingFigure {...mine} label={mine.provisional ? t("Provisional rating") : t("Your rating")} />
        )}
      </p>
      {frame.origin === "queue" && (
        <a class="button primary large" href="/ranked/">
          {t("Queue again")}
        </a>
      )}
    </div>
  );
}
