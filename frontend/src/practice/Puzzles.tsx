import { language, t, tn } from "../core/language";
import { BOT_NAMES, LEVELS } from "../core/levels";
import { page } from "../core/page";
import { usePreference } from "../core/preferences";
import type { GameInfo, Level } from "../core/protocol";
import { until } from "../core/serverTime";
import type { PuzzleVerdict } from "../core/wire";
import { roughly } from "../core/words";
import { optionsOf } from "../ui/Choices";
import { copyText } from "../ui/copy";
import { Icon } from "../ui/Icon";
import { Loading } from "../ui/Loading";
import { ExerciseScreen, ExerciseTable, playersAround } from "./ExerciseTable";
import { usePuzzle } from "./usePuzzle";

const KINDS = { easy: t("An easy puzzle"), medium: t("A medium puzzle"), hard: t("A hard puzzle") };

const dayOf = (day: string) =>
  new Date(day).toLocaleDateString(language, { dateStyle: "long", timeZone: "UTC" });

export const timeUntil = (at: string) => roughly(until(at) / 1000);

export const streakInWords = (days: number) => tn("Streak: {count} day", "Streak: {count} days", days);

/** Shares how the puzzle went, without giving its answer away. */
function share(game: GameInfo, day: string, { solved, streak }: PuzzleVerdict) {
  const about = { site: page.site.name, game: game.title, day: dayOf(day) };
  const lines = [
    solved
      ? t("✅ I solved the {game} puzzle for {day} at {site}.", about)
      : t("❌ The {game} puzzle for {day} at {site} beat me.", about),
    streak && `🔥 ${streakInWords(streak)}`,
    `${page.origin}/puzzles/${game.key}/daily/`,
  ];
  const text = lines.filter(Boolean).join("\n");
  // Closing the phone's share sheet rejects the promise.
  return navigator.share ? navigator.share({ text }).catch(() => {}) : copyText(text, t("Result copied."));
}

function standing(verdict: PuzzleVerdict, endsAt?: string | null): string {
  const { correct, solved, streak, others_tried, others_solved } = verdict;
  const lines = [
    correct !== solved &&
      (solved
        ? t("Your first answer was right, and that one counts.")
        : t("Your first answer was wrong, and that one counts.")),
    others_tried > 0 &&
      tn(
        "{solved} of {count} other player solved it.",
        "{solved} of {count} other players solved it.",
        others_tried,
        {
          solved: others_solved,
        },
      ),
    endsAt && !!streak && `${streakInWords(streak)}.`,
    endsAt &&
      (until(endsAt)
        ? t("The next puzzle comes in {time}.", { time: timeUntil(endsAt) })
        : t("This puzzle’s day is over, and there is a new one.")),
  ];
  return lines.filter(Boolean).join(" ");
}

export function Puzzles({ game, daily }: { game: GameInfo; daily: boolean }) {
  const [chosen, setChosen] = usePreference<Level>("difficulty", "easy");
  const { puzzle, verdict, error, retry, answer, next } = usePuzzle(game.key, daily, chosen);
  const day = daily && puzzle?.day;
  const endsAt = daily ? puzzle?.ends_at : null;
  const past = !!endsAt && !until(endsAt);
  const note = verdict && standing(verdict, endsAt);

  function choose(level: Level) {
    setChosen(level);
    next(level);
  }
  const difficulty = (
    <select
      aria-label={t("Difficulty")}
      value={puzzle?.difficulty ?? chosen}
      onChange={(event) => choose(event.currentTarget.value as Level)}
    >
      {optionsOf(LEVELS)}
    </select>
  );

  return (
    <ExerciseScreen
      title={game.title}
      subtitle={
        day ? t("The puzzle for {day}", { day: dayOf(day) }) : puzzle ? KINDS[puzzle.difficulty] : t("Puzzle")
      }
      back={{ href: "/practice/", label: t("Back to practice") }}
      tools={!daily && difficulty}
    >
      {puzzle ? (
        <ExerciseTable
          key={puzzle.id}
          game={game}
          exercise={puzzle}
          players={playersAround(puzzle, () => ({ name: BOT_NAMES.hard, kind: "bot", level: "hard" }))}
          headline={t("Find the best move")}
          answer={answer}
          verdict={verdict}
        >
          {note && <p class="muted">{note}</p>}
          <div class="exercise-buttons">
            {day && verdict && !past ? (
              <>
                <button type="button" class="button" onClick={() => share(game, day, verdict)}>
                  <Icon name="share" /> {t("Share")}
                </button>
                <a class="button primary" href={`/puzzles/${game.key}/`}>
                  {t("More puzzles")}
                </a>
              </>
            ) : (
              <button type="button" class="button primary" onClick={() => next()}>
                {past ? t("Today’s puzzle") : t("Next puzzle")}
              </button>
            )}
          </div>
        </ExerciseTable>
      ) : error ? (
        <div class="exercise-note panel stack">
          <p role="alert">{error.message}</p>
          <button type="button" class="button primary" onClick={error.status === 404 ? () => next() : retry}>
            {error.status === 404 ? t("Find a puzzle") : t("Try again")}
          </button>
        </div>
      ) : (
        <Loading>{t("Finding a puzzle…")}</Loading>
      )}
    </ExerciseScreen>
  );
}
