// A game with real cards or dice at a friends' table. Like a match, it stays on show until the next begins.

import type { ComponentChildren } from "preact";
import { addOns } from "../core/addOns";
import { useApi } from "../core/api";
import { t } from "../core/language";
import { gameOf } from "../core/protocol";
import type { Scorecard } from "../core/wire";
import { TopBar } from "../table/TopBar";
import { useTask } from "../ui/useTask";
import { getReady, NextGame } from "./NextGame";
import type { Acting } from "./table";

interface Props extends Acting {
  id: string;
  /** The scorecard that the page came with, which may be an earlier one. */
  first: Scorecard | null;
  offline: boolean;
  forfeit: string;
  subtitle: ComponentChildren;
  buttons: ComponentChildren;
  onSetup(): void;
}

export function RealGame({ id, first, offline, forfeit, ...props }: Props) {
  const { table, games } = props;
  const fetched = useApi<Scorecard>(first?.id === id ? null : `scorecards/${id}/`).data;
  const card = first?.id === id ? first : fetched;
  const game = gameOf(games, table.rounds[table.round - 1]?.game ?? "");
  const { ScorePad } = addOns;
  const [busy, run] = useTask();
  return (
    <div class="stage wood">
      <TopBar title={game.title} subtitle={props.subtitle} onShow={table.tables}>
        {props.buttons}
      </TopBar>
      {card && ScorePad && (
        <ScorePad night={table} first={card} {...{ game, offline, forfeit }}>
          <NextGame
            {...props}
            open={undefined}
            busy={busy}
            onClick={() => run(() => getReady(props, undefined))}
          />
          <button type="button" class="button quiet" aria-haspopup="dialog" onClick={props.onSetup}>
            {t("Change the game")}
          </button>
        </ScorePad>
      )}
    </div>
  );
}
