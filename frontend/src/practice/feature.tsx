import { useApi } from "../core/api";
import type { Feature, MatchProps } from "../core/extension";
import { t } from "../core/language";
import type { MatchPractice } from "../core/wire";
import { RatingFigure } from "../ranked/Ratings";

function PracticeChange({ frame: { id, seat, status, players } }: MatchProps) {
  const withABot = seat !== null && players.length === 2 && players.some(({ level }) => level);
  const { data } = useApi<MatchPractice>(
    withABot && status === "finished" ? `matches/${id}/practice/` : null,
  );
  if (data?.hinted)
    return <p class="muted small">{t("You had a hint, so this does not count as practice.")}</p>;
  if (!data?.bout) return null;
  return (
    <div class="row spread rating-change">
      <p role="status">
        <RatingFigure
          label={t("Practice rating")}
          before={data.bout.rating_before}
          after={data.bout.rating_after}
        />
      </p>
      <a class="button quiet" href="/practice/">
        {t("Your progress")}
      </a>
    </div>
  );
}

export default { slots: { result: PracticeChange } } satisfies Feature;
