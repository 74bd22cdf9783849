import { useApi } from "../core/api";
import type { MatchProps } from "../core/extension";
import { t } from "../core/language";
import type { RulesSummary } from "../core/protocol";
import { Icon } from "../ui/Icon";
import { RulesList } from "../ui/RulesList";
import { termsOf } from "./phrases";

interface Props extends MatchProps {
  known?: RulesSummary | null;
  /** The rules are not to be fetched yet. */
  later?: boolean;
}

export function TableRules({ frame, game, known, later }: Props) {
  // Some sentences depend on the number of seats, so the rules are fetched again when that changes.
  const path = `matches/${frame.id}/rules/?players=${frame.players.length}`;
  const { data = known, error } = useApi<RulesSummary>(known || later ? null : path);
  return (
    <>
      <p class="eyebrow">{termsOf(frame, game)}</p>
      {error ? <p class="bad">{error.message}</p> : <RulesList sentences={data?.summary} />}
      <a class="button" href={`/rules/${game.key}/`} target="_blank" rel="noopener">
        <Icon name="book" />
        {t("How to play {game}", { game: game.title })}
      </a>
    </>
  );
}
