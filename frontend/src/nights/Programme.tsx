// A night's rounds, and the dialog in which one is chosen.

import { useState } from "preact/hooks";
import { type ApiError, plainPost } from "../core/api";
import { t } from "../core/language";
import type { GameInfo, RuleSet } from "../core/protocol";
import { RulesFields } from "../pages/RulesFields";
import { houseRules, nameOf, presetOf, sameRules } from "../pages/ruleSets";
import { type ClubToPlayIn, NamedRules, rulesOfClub, useMixes } from "../pages/SavedRules";
import { Choices } from "../ui/Choices";
import { Dialog } from "../ui/Dialog";
import { Icon } from "../ui/Icon";
import { IconButton } from "../ui/IconButton";
import { TaskButton } from "../ui/TaskButton";
import { useTask } from "../ui/useTask";

export interface Round extends RuleSet {
  game: string;
  id: number;
}

export interface Editing {
  club: ClubToPlayIn | null;
  /** A round whose id is 0 is a new one. */
  save(round: Round): Promise<unknown>;
  drop(round: Round): Promise<unknown>;
}

/** Returns a new round of that game, with the club's own rules or else the site's. */
export function usualRound(game: GameInfo, club: ClubToPlayIn | null): Round {
  const { preset, rules, name } = rulesOfClub(game, club)[0] ?? houseRules(game);
  return { game: game.key, preset, rules, name, id: 0 };
}

interface DialogProps extends Editing {
  games: GameInfo[];
  first: Round;
  onClose(): void;
}

export function RoundDialog({ games, first, club, save, onClose }: DialogProps) {
  const [round, setRound] = useState(first);
  const [error, setError] = useState<ApiError>();
  const game = games.find(({ key }) => key === round.game) as GameInfo;
  const [mixes] = useMixes(game);
  const named = [...rulesOfClub(game, club), ...mixes.map(({ id, ...mix }) => mix)];
  function change(changed: Partial<Round>) {
    setError(undefined);
    setRound({ ...round, ...changed, id: first.id });
  }
  async function submit() {
    const name = [...named, first, houseRules(game)].find((set) => sameRules(set, round))?.name ?? "";
    await plainPost(`games/${game.key}/summary/`, round).catch((refusal) => {
      setError(refusal);
      throw refusal;
    });
    await save({ ...round, name });
    onClose();
  }
  return (
    <Dialog title={first.id ? t("Change the round") : t("Add a round")} onClose={onClose}>
      <Choices
        label={t("Game")}
        hideLabel
        choices={games.map((each) => [each, each.title])}
        value={game}
        onChange={(other) => change(usualRound(other, club))}
      />
      <RulesFields
        game={game}
        preset={presetOf(game, round.preset)}
        rules={round.rules}
        error={error}
        onChange={change}
        saved={
          <NamedRules
            chosen={round}
            named={named}
            onPick={({ preset, rules }) => change({ preset, rules })}
          />
        }
      />
      <TaskButton label={first.id ? t("Save") : t("Add it")} look="primary large round-save" task={submit} />
    </Dialog>
  );
}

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
                <b>{game?.title ?? round.game}</b> <small class="help">{game && nameOf(game, round)}</small>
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
