// The page of one scorecard: a real table at a night, or an earlier game that is to be read or corrected.

import { useEffect } from "preact/hooks";
import { t } from "../core/language";
import { type GameInfo, gameOf } from "../core/protocol";
import type { Night, Scorecard } from "../core/wire";
import { dueTable, noteReached, useGoTo } from "../nights/goToTable";
import { useNight } from "../nights/useNight";
import { TopBar } from "../table/TopBar";
import { Icon } from "../ui/Icon";
import { useWakeLock } from "../ui/useWakeLock";
import { ScorePad } from "./ScorePad";

export function ScorecardPage({
  card,
  games,
  ...page
}: {
  night: Night;
  games: GameInfo[];
  card: Scorecard;
}) {
  const { night, offline } = useNight(page.night);
  const game = gameOf(games, card.game);
  const back = night.one_table ? t("Back to the table") : t("Back to the night");
  useEffect(() => void (card.id === night.my_match && noteReached(card.id)), []);
  useGoTo(night, dueTable(night));
  useWakeLock(night.seats.some(({ match, status }) => match === card.id && status === "playing"));
  return (
    <div class="stage wood">
      <TopBar
        title={
          night.one_table ? game.title : `${t("Table {number}", { number: card.table })} · ${game.title}`
        }
        subtitle={night.name}
        onShow={[card.id]}
      >
        <a class="button quiet square" href={`/n/${night.id}/`} aria-label={back} title={back}>
          <Icon name="tally" />
        </a>
      </TopBar>
      <ScorePad {...{ night, game, offline }} first={card}>
        <a class="button primary large" href={`/n/${night.id}/`}>
          {back}
        </a>
      </ScorePad>
    </div>
  );
}
