import { useState } from "preact/hooks";
import { t } from "../core/language";
import type { GameInfo } from "../core/protocol";
import { nameOf } from "../pages/ruleSets";
import { Dialog } from "../ui/Dialog";
import { Icon } from "../ui/Icon";
import { IconButton } from "../ui/IconButton";
import { TaskButton } from "../ui/TaskButton";
import { useTask } from "../ui/useTask";
import { type Editing, type Round, RoundDialog, usualRound } from "./RoundDialog";

interface Props {
  games: GameInfo[];
  rounds: Round[];
  /** The number of rounds that have been seated. */
  seated?: number;
  inPlay?: boolean;
  editing?: Editing;
}

export function Programme({ games, rounds, seated = 0, inPlay, editing }: Props) {
  const [opened, setOpened] = useState<Round>();
  const [busy, run] = useTask();
  const [doomed, setDoomed] = useState<Round>();
  const endsTheNight = seated > 0 && !inPlay && rounds.length === seated + 1;
  return (
    <>
      <ol class="programme">
        {rounds.map((round, index) => {
          const game = games.find(({ key }) => key === round.game);
          return (
            <li key={round.id} class={index < seated ? "muted" : ""}>
              <span class="rank figure">{index + 1}</span>
              <p>
                <b>{game?.title ?? round.game}</b>{" "}
                <small class="help">
                  {[game && nameOf(game, round), round.real && t("Real cards or dice")]
                    .filter(Boolean)
                    .join(" · ")}
                </small>
              </p>
              {editing && game && index >= seated && (
                <>
                  <button
                    type="button"
                    class="button"
                    aria-label={t("Change round {number}", { number: index + 1 })}
                    onClick={() => setOpened(round)}
                  >
                    {t("Change")}
                  </button>
                  {rounds.length > 1 && (
                    <IconButton
                      icon="close"
                      label={t("Drop round {number}", { number: index + 1 })}
                      disabled={busy}
                      onClick={() => (endsTheNight ? setDoomed(round) : run(() => editing.drop(round)))}
                    />
                  )}
                </>
              )}
            </li>
          );
        })}
      </ol>
      {editing && (
        <button
          type="button"
          class="button"
          onClick={() => setOpened(usualRound(games[0] as GameInfo, editing.club))}
        >
          <Icon name="plus" />
          {t("Add a round")}
        </button>
      )}
      {editing && doomed && (
        <Dialog title={t("Drop the last round?")} onClose={() => setDoomed(undefined)}>
          <p>{t("No round is left after it, so the night ends at once.")}</p>
          <TaskButton
            label={t("End the night")}
            look="danger"
            task={() => editing.drop(doomed).then(() => setDoomed(undefined))}
          />
        </Dialog>
      )}
      {editing && opened && (
        <RoundDialog {...editing} games={games} first={opened} onClose={() => setOpened(undefined)} />
      )}
    </>
  );
}
