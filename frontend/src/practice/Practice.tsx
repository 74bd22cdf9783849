import "./practice.css";
import { useState } from "preact/hooks";
import { AT_ONCE } from "../analysis/report";
import { plainPost } from "../core/api";
import { t, tc, tn } from "../core/language";
import { BOT_NAMES } from "../core/levels";
import { type GameInfo, gameOf } from "../core/protocol";
import { useRefetch } from "../core/refetch";
import { until } from "../core/serverTime";
import type { GamePractice, Practice as Progress, PuzzleRecord } from "../core/wire";
import { percent } from "../core/words";
import { playBot } from "../pages/playBot";
import { tidied } from "../pages/ruleSets";
import { RatingChart } from "../ranked/RatingChart";
import { Icon } from "../ui/Icon";
import { LineChart } from "../ui/LineChart";
import { useTask } from "../ui/useTask";
import { streakInWords, timeUntil } from "./Puzzles";

function PuzzleLinks({ game, record }: { game: GameInfo; record: PuzzleRecord }) {
  const { today, streak, solved, tried } = record;
  return (
    <div class="stack">
      <a class={`button ${today === null ? "primary" : ""}`} href={`/puzzles/${game.key}/daily/`}>
        <Icon name={today === null ? "hint" : today ? "check" : "close"} />
        {today === null
          ? t("Today’s puzzle")
          : today
            ? t("Today’s puzzle: solved")
            : t("Today’s puzzle: missed")}
      </a>
      <a class="button" href={`/puzzles/${game.key}/`}>
        {t("More puzzles")}
      </a>
      {tried > 0 && (
        <p class="row spread small muted">
          <span>
            {tn("{solved} of {count} puzzle solved", "{solved} of {count} puzzles solved", tried, { solved })}
          </span>
          {streak > 0 && (
            <b>
              <Icon name="flame" /> {streakInWords(streak)}
            </b>
          )}
        </p>
      )}
    </div>
  );
}

function CoachLinks({ own: { game, takes_positions, has_chart } }: { own: GamePractice }) {
  return (
    <div class="practice-coach">
      <a class="button quiet" href={`/practice/${game}/habits/`}>
        <Icon name="repeat" /> {t("Your habits")}
      </a>
      {takes_positions && (
        <a class="button quiet" href={`/coach/${game}/`}>
          <Icon name="hint" /> {t("Ask the coach")}
        </a>
      )}
      {has_chart && (
        <a class="button quiet" href={`/coach/${game}/chart/`}>
          <Icon name="chart" /> {t("The chart")}
        </a>
      )}
    </div>
  );
}

function Bots({ game, own }: { game: GameInfo; own: GamePractice }) {
  const [busy, run] = useTask();
  return (
    <ul class="practice-bots">
      {own.rungs.map(({ level, rating, won, lost, tied }) => (
        <li key={level}>
          <p>
            <b>{BOT_NAMES[level]}</b> <span class="badge">{rating}</span>
            <span class="help">
              {tied
                ? t("Won {won}, lost {lost}, tied {tied}", { won, lost, tied })
                : won + lost
                  ? t("Won {won}, lost {lost}", { won, lost })
                  : t("Not played yet")}
            </span>
          </p>
          <button
            type="button"
            class="button"
            aria-label={t("Play {game} against: {bot}", { game: game.title, bot: BOT_NAMES[level] })}
            aria-disabled={busy}
            onClick={() => run(() => playBot(game, { level, rules: tidied(game, {}) }))}
          >
            {tc("a match", "Play")}
          </button>
        </li>
      ))}
    </ul>
  );
}

function History({ recent }: GamePractice) {
  const [first] = recent;
  const accuracies = recent.flatMap(({ accuracy }) => accuracy ?? []);
  if (!first) return null;
  return (
    <div class="stack">
      <RatingChart values={[first.rating_before, ...recent.map((bout) => bout.rating_after)]} />
      {accuracies.length > 1 ? (
        <LineChart
          label={t("Accuracy over time")}
          series={[{ name: t("Last match"), values: accuracies }]}
          range={[0, 1]}
          format={percent}
        />
      ) : (
        accuracies.map((accuracy) => (
          <p key={accuracy}>{t("Accuracy so far: {accuracy}", { accuracy: percent(accuracy) })}</p>
        ))
      )}
      <a class="button quiet" href={`/m/${recent.at(-1)?.match}/replay/?${AT_ONCE}`}>
        <Icon name="chart" /> {t("Go through your last match")}
      </a>
    </div>
  );
}

export function Practice({ games, first }: { games: GameInfo[]; first: Progress }) {
  const [progress, setProgress] = useState(first);
  const pending = progress.analysing + progress.to_analyse;
  // Each request also has a few more matches analysed.
  const load = () => plainPost<Progress>("practice/analyses/").then(setProgress);
  useRefetch(pending ? load : null, { subject: "practice", fallback: 2000 });

  return (
    <div class="stack">
      <p class="lead">
        {t("A puzzle a day for each game, and three bots to climb past.")}{" "}
        {until(progress.next_puzzles_at) > 0 &&
          t("The next puzzles come in {time}.", { time: timeUntil(progress.next_puzzles_at) })}
      </p>
      <div class="grid practice">
        {progress.results.map((own) => {
          const game = gameOf(games, own.game);
          return (
            <section key={own.game} class="game-card panel" aria-label={game.title}>
              <header class="felt row spread">
                <h2>{game.title}</h2>
                {own.rating !== null && (
                  <p>
                    <span class="figure">{own.rating}</span>
                    <span class="small">
                      {own.provisional ? t("Provisional rating") : t("Practice rating")}
                    </span>
                  </p>
                )}
              </header>
              {own.puzzles && <PuzzleLinks game={game} record={own.puzzles} />}
              {own.puzzles && <CoachLinks own={own} />}
              <Bots game={game} own={own} />
              <History {...own} />
            </section>
          );
        })}
      </div>
      <p class="small muted" role="status">
        {pending > 0 &&
          tn(
            "Working out your accuracy in {count} match…",
            "Working out your accuracy in {count} matches…",
            pending,
          )}
      </p>
      <p class="small muted">
        {t(
          "Any match against one house bot under the classic rules counts for your practice rating, unless you take a hint. Leaving one is a loss. Only you see this rating, and it never touches the ranked ladder.",
        )}
      </p>
    </div>
  );
}
