// The dialog in which a round's game and rules are chosen.

import { useState } from "preact/hooks";
import { type ApiError, plainPost } from "../core/api";
import { t } from "../core/language";
import { type GameInfo, gameOf, type RuleSet } from "../core/protocol";
import { RulesFields } from "../pages/RulesFields";
import { type ClubToPlayIn, houseRules, presetOf, rulesOfClub, sameRules } from "../pages/ruleSets";
import { NamedRules, useMixes } from "../pages/SavedRules";
import { Checkbox, Choices } from "../ui/Choices";
import { Dialog } from "../ui/Dialog";
import { TaskButton } from "../ui/TaskButton";

export interface Round extends RuleSet {
  game: string;
  id: number;
  real?: boolean;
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

export interface DialogProps extends Omit<Editing, "drop"> {
  title?: string;
  games: GameInfo[];
  first: Round;
  onClose(): void;
}

export function RoundDialog({ games, first, club, save, title, onClose }: DialogProps) {
  const [round, setRound] = useState(first);
  const [error, setError] = useState<ApiError>();
  const game = gameOf(games, round.game);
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
    <Dialog title={title ?? (first.id ? t("Change the round") : t("Add a round"))} onClose={onClose}>
      <Choices
        label={t("Game")}
        hideLabel
        choices={games.map((each) => [each, each.title])}
        value={game}
        onChange={(other) => change(usualRound(other, club))}
      />
      <Checkbox
        label={t("Real cards or dice")}
        help={t("You play at the table, and type the result in.")}
        checked={!!round.real}
        onChange={(real) => change({ real })}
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
      <TaskButton
        label={first.id || title ? t("Save") : t("Add it")}
        look="primary large round-save"
        task={submit}
      />
    </Dialog>
  );
}
