import { t, tn } from "../core/language";
import type { GameInfo } from "../core/protocol";
import { Icon } from "../ui/Icon";

export interface Glance {
  /** For how many days in a row the viewer has solved the daily puzzle of `streak_game`. */
  streak: number;
  streak_game: string;
  /** The practice ratings, by game. */
  ratings: Record<string, number>;
}

/** Shows a returning player how far they have come. */
export function Progress({
  glance: { streak, streak_game: game, ratings },
  games,
}: {
  glance: Glance;
  games: GameInfo[];
}) {
  const rated = games.filter(({ key }) => key in ratings).map(({ key, title }) => `${title} ${ratings[key]}`);
  return (
    <section class="panel home-progress" aria-label={t("Your progress")}>
      {streak > 0 && (
        <a href={`/puzzles/${game}/daily/`}>
          <Icon name="flame" />
          {tn("Puzzle streak: {count} day", "Puzzle streak: {count} days", streak)}
        </a>
      )}
      {rated.length > 0 && (
        <a href="/practice/">
          <Icon name="chart" />
          {`${t("Practice rating")}: ${rated.join(" · ")}`}
        </a>
      )}
    </section>
  );
}
