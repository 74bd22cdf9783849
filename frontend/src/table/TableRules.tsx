import { useApi } from "../core/api";
import type { MatchProps } from "../core/extension";
import { t } from "../core/language";
import type { RulesSummary } from "../core/protocol";
import { Icon } from "../ui/Icon";
import { RulesList } from "../ui/RulesList";
import { termsOf } from "./phrases";

export function TableRules({ frame, game }: MatchProps) {
  // Some sentences depend on the number of seats, so the rules are fetched again when that changes.
  const { data, error } = useApi<RulesSummary>(`matches/${frame.id}/rules/?players=${frame.players.length}`);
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
