// One game at a friends' table. It stays on show after its end, until the next one is dealt.

import type { ComponentChildren } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import { t } from "../core/language";
import { usePreference } from "../core/preferences";
import { type Frame, gameOf, isOver, ownSeats } from "../core/protocol";
import { LiveTable } from "../table/LiveTable";
import { TopBar } from "../table/TopBar";
import type { EarlierLog, LogEntry } from "../table/useMatch";
import { usePlay } from "../table/usePlay";
import { Checkbox } from "../ui/Choices";
import { TaskButton } from "../ui/TaskButton";
import { useTask } from "../ui/useTask";
import { getReady, NextGame } from "./NextGame";
import { type Acting, dressed, isSittingOut } from "./table";
import { useMarked } from "./useGames";

interface Props extends Acting {
  first: Frame;
  open: Frame | undefined;
  earlier?: EarlierLog;
  forfeit: string;
  subtitle: ComponentChildren;
  buttons: ComponentChildren;
  reactions: ComponentChildren;
  onLog(log: LogEntry[]): void;
  onSetup(): void;
}

export function Game(props: Props) {
  const { table, send, open, onLog, onSetup } = props;
  const play = usePlay(props.first, props.earlier);
  const { match } = play;
  const over = isOver(match.frame);
  const marked = useMarked(table, over && match.pacer.settled);
  const frame = useMemo(() => dressed(match.frame, table, marked), [match.frame, table, marked]);
  const game = gameOf(props.games, frame.game);
  const [busy, run] = useTask();
  // This holds a table's id, because the next evening may have no TV.
  const [besideTv, setBesideTv] = usePreference("beside-tv", "");
  const handOnly = besideTv === table.id;
  useEffect(() => onLog(match.log), [match.log]);

  const watching = !over && !play.canResign && !frame.seats.length;
  const sittingOut = isSittingOut(table);
  function aside() {
    if (frame.seats.length) return undefined;
    if (sittingOut) return play.canResign ? t("You sit the next game out.") : t("You are sitting out.");
    return !ownSeats(frame).length ? t("You watch this game, and are dealt into the next.") : undefined;
  }
  const settings = (
    <Checkbox
      label={t("Show only my hand")}
      help={t("For when the table is on a TV.")}
      checked={handOnly}
      onChange={(on) => setBesideTv(on ? table.id : "")}
    />
  );
  const evening = {
    forfeit: props.forfeit,
    handOnly: handOnly && play.canResign,
    action: watching && sittingOut && (
      <TaskButton label={t("Deal me in")} look="primary" task={() => send("join/")} />
    ),
    next: (
      <>
        {props.reactions}
        <NextGame {...props} busy={busy} onClick={() => run(() => getReady(props, open))} />
      </>
    ),
    more: (
      <button type="button" class="button quiet" aria-haspopup="dialog" onClick={onSetup}>
        {t("Change the game")}
      </button>
    ),
  };
  return (
    <div class="stage wood" {...play.attributes}>
      <TopBar
        {...{ frame, game, settings }}
        title={game.title}
        subtitle={props.subtitle}
        onShow={table.tables}
        canResign={play.canResign}
        alerts={{ ...play.alerts, aside: over ? undefined : aside() }}
      >
        {props.buttons}
      </TopBar>
      {props.reactions}
      <LiveTable frame={frame} game={game} play={play} evening={evening} />
    </div>
  );
}
