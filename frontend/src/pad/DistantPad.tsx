// A scorecard on a screen that is read across a room.

import pads from "discovered:pads";
import { t } from "../core/language";
import type { GameInfo } from "../core/protocol";
import type { Night, NightTable } from "../core/wire";
import { LineText } from "./Entries";
import { padProps, Scores, Verdict } from "./Scores";
import { type Line, linesOf } from "./sums";
import { useScorecard } from "./useScorecard";

interface Props {
  night: Night;
  table: NightTable;
  games: GameInfo[];
  forfeit?: string;
}

export function DistantPad({ night, table, games, forfeit }: Props) {
  const card = useScorecard(night, table.match).latest.current;
  const game = games.find(({ key }) => key === card?.game);
  if (!card || !game) return <div class="pad distant" />;
  const [lines, module, over] = [linesOf(card), pads[card.game], card.status !== "playing"];
  return (
    <div class="pad distant" data-card={card.id} data-seq={card.seq}>
      <section class="baize felt">
        {over && <Verdict {...{ card, game, forfeit }} among={night.one_table} />}
        <Scores {...{ card, lines }} places={card.places} />
        {module && !over && <module.Status {...padProps(card, lines)} />}
        {!over && (
          <p class="pad-ticker">
            {card.seq ? (
              <LineText line={lines.at(-1) as Line} lines={lines} />
            ) : (
              t("This game is played for real, and its result is typed in.")
            )}
          </p>
        )}
      </section>
    </div>
  );
}
