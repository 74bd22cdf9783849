import { useEffect, useState } from "preact/hooks";
import { AT_ONCE } from "../analysis/report";
import { plainPost, useApi } from "../core/api";
import type { MatchProps } from "../core/extension";
import { t } from "../core/language";
import type { Tagged } from "../core/protocol";
import type { Mistakes as Found, MoveVerdict } from "../core/wire";
import { say } from "../core/words";
import { Loading } from "../ui/Loading";
import { useHash } from "../ui/useHash";
import { ExerciseScreen, ExerciseTable } from "./ExerciseTable";

/** Lets the viewer try each of their faults in a match again. The address says which one is on show. */
export function Mistakes({ frame, game }: MatchProps) {
  const { data, error } = useApi<Found>(`matches/${frame.id}/mistakes/`);
  const [seq, setSeq] = useState(0);
  const [verdict, setVerdict] = useState<MoveVerdict>();
  const hash = useHash();
  useEffect(() => {
    setSeq(Number(hash.text));
    setVerdict(undefined);
  }, [hash]);
  const mistakes = data?.results ?? [];
  const index = Math.max(
    0,
    mistakes.findIndex((each) => each.seq === seq),
  );
  const [mistake, next] = mistakes.slice(index);
  const back = { href: `/m/${frame.id}/replay/?${AT_ONCE}`, label: t("Back to the analysis") };
  const backButton = (
    <a class="button primary" href={back.href}>
      {back.label}
    </a>
  );

  function goTo(step: number) {
    history.replaceState(null, "", `#${step}`);
    setSeq(step);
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
          <button type="button" class="button quiet" onClick={() => goTo(next.seq)}>
            {t("Skip")}
          </button>
        )
      }
    >
      {mistake ? (
        <ExerciseTable
          key={mistake.seq}
          game={game}
          exercise={mistake}
          players={frame.players}
          headline={t("Do better than {move}", { move: say(mistake.played, frame.players) })}
          answer={(action: Tagged) =>
            plainPost<MoveVerdict>(`matches/${frame.id}/mistakes/${mistake.seq}/`, { action }).then(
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
              <button type="button" class="button primary" onClick={() => goTo(next.seq)}>
                {t("Next mistake")}
              </button>
            ) : (
              backButton
            )}
          </div>
        </ExerciseTable>
      ) : data || error ? (
        <div class="exercise-note panel stack">
          <p>{error?.message ?? t("You made no clear mistake in this match.")}</p>
          {backButton}
        </div>
      ) : (
        <Loading>{t("Setting out the table…")}</Loading>
      )}
    </ExerciseScreen>
  );
}
