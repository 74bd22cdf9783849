import { useEffect, useState } from "preact/hooks";
import { AT_ONCE } from "../analysis/report";
import { plainPost, useApi } from "../core/api";
import type { MatchProps } from "../core/extension";
import { t } from "../core/language";
import type { GameInfo, Player, Tagged } from "../core/protocol";
import type { Mistakes as Found, Mistake, MoveVerdict } from "../core/wire";
import { say } from "../core/words";
import { Loading } from "../ui/Loading";
import { useHash } from "../ui/useHash";
import { ExerciseScreen, ExerciseTable, playersAround } from "./ExerciseTable";

interface Props {
  game: GameInfo;
  /** The route that lists the mistakes. */
  path: string;
  back: { href: string; label: string };
  playersOf(mistake: Mistake): Player[];
  /** Names a mistake in the page's address. */
  idOf(mistake: Mistake): string;
  /** This is shown if there are no mistakes. */
  none: string;
}

/** Lets the viewer try each of their faults again. The address says which one is on show. */
function TryAgain({ game, path, back, playersOf, idOf, none }: Props) {
  const { data, error } = useApi<Found>(path);
  const [id, setId] = useState("");
  const [verdict, setVerdict] = useState<MoveVerdict>();
  const hash = useHash();
  useEffect(() => {
    setId(hash.text);
    setVerdict(undefined);
  }, [hash]);
  const mistakes = data?.results ?? [];
  const index = Math.max(0, mistakes.map(idOf).indexOf(id));
  const [mistake, next] = mistakes.slice(index);
  const backButton = (
    <a class="button primary" href={back.href}>
      {back.label}
    </a>
  );

  function goTo(other: Mistake) {
    history.replaceState(null, "", `#${idOf(other)}`);
    setId(idOf(other));
    setVerdict(undefined);
  }

  return (
    <ExerciseScreen
      title={t("Try it again")}
      subtitle={
        mistake ? t("Mistake {number} of {total}", { number: index + 1, total: mistakes.length }) : game.title
      }
      back={back}
      tools={
        next &&
        !verdict && (
          <button type="button" class="button quiet" onClick={() => goTo(next)}>
            {t("Skip")}
          </button>
        )
      }
    >
      {mistake ? (
        <ExerciseTable
          key={idOf(mistake)}
          game={game}
          exercise={mistake}
          players={playersOf(mistake)}
          headline={t("Do better than {move}", { move: say(mistake.played, playersOf(mistake)) })}
          answer={(action: Tagged) =>
            plainPost<MoveVerdict>(`matches/${mistake.match}/mistakes/${mistake.seq}/`, { action }).then(
              setVerdict,
            )
          }
          verdict={verdict}
        >
          <div class="exercise-buttons">
            <button type="button" class="button" onClick={() => setVerdict(undefined)}>
              {t("Once more")}
            </button>
            {next ? (
              <button type="button" class="button primary" onClick={() => goTo(next)}>
                {t("Next mistake")}
              </button>
            ) : (
              backButton
            )}
          </div>
        </ExerciseTable>
      ) : data || error ? (
        <div class="exercise-note panel stack">
          <p>{error?.message ?? none}</p>
          {backButton}
        </div>
      ) : (
        <Loading>{t("Setting out the table…")}</Loading>
      )}
    </ExerciseScreen>
  );
}

/** The faults of one match. */
export const Mistakes = ({ frame, game }: MatchProps) => (
  <TryAgain
    game={game}
    path={`matches/${frame.id}/mistakes/`}
    back={{ href: `/m/${frame.id}/replay/?${AT_ONCE}`, label: t("Back to the analysis") }}
    playersOf={() => frame.players}
    idOf={({ seq }) => String(seq)}
    none={t("You made no clear mistake in this match.")}
  />
);

/** The faults of one kind, from several matches. */
export const Drill = ({ game, habit }: { game: GameInfo; habit: string }) => (
  <TryAgain
    game={game}
    path={`practice/habits/${game.key}/${habit}/`}
    back={{ href: `/practice/${game.key}/habits/`, label: t("Back to your habits") }}
    playersOf={(mistake) =>
      playersAround(mistake, (chair) => ({
        name: t("Player {number}", { number: chair + 1 }),
        kind: "guest",
        level: null,
      }))
    }
    idOf={({ match, seq }) => `${match}-${seq}`}
    none={t("Your recent matches have no fault of this kind.")}
  />
);
