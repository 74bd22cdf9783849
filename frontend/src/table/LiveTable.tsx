import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { MatchProps } from "../core/extension";
import type { TableProps } from "../core/game";
import { t } from "../core/language";
import { type Frame, type GameInfo, isOver } from "../core/protocol";
import { Slot } from "../core/Slot";
import { ownLog, say } from "../core/words";
import { IconButton } from "../ui/IconButton";
import { beckon, play } from "../ui/sound";
import { announce, toast } from "../ui/toast";
import { Board } from "./Board";
import { Curtain } from "./Curtain";
import { loserOf } from "./Ending";
import { Keys } from "./Keys";
import { whoseTurn, whyNotPlaying } from "./phrases";
import { type Evening, Result } from "./Result";
import { onTurn } from "./race";
import { playStep } from "./sounds";
import { useKeyboardFocus } from "./useKeyboardFocus";
import type { Play } from "./usePlay";
import { usePremove } from "./usePremove";

type Pace = Pick<TableProps, "recent" | "fresh">;

/** Returns the props of a table that shows this frame and accepts no action. */
export const readOnlyTable = (frame: Frame, game: GameInfo, { recent, fresh }: Pace): TableProps => ({
  game,
  seq: frame.seq,
  view: frame.view,
  events: frame.events,
  recent,
  fresh,
  seat: frame.seat,
  toAct: frame.to_act,
  players: frame.players,
  name: (of) => frame.players[of]?.name ?? "",
  isYou: (of) => of === frame.seat && !frame.seats.length,
  shared: frame.seats.length > 0,
  over: isOver(frame),
  replay: false,
  legal: [],
  act() {},
  draft: undefined,
  setDraft() {},
  refuse: (reason) => toast(reason, "error"),
});

/** The table says that a move is on its way after this many milliseconds. Any sooner, it would flicker. */
const WORTH_SAYING = 500;

function useOverdue(sent: object | undefined): boolean {
  const [late, setLate] = useState<object>();
  useEffect(() => {
    const timer = sent && setTimeout(setLate, WORTH_SAYING, sent);
    return () => clearTimeout(timer);
  }, [sent]);
  return !!sent && late === sent;
}

interface Props extends MatchProps {
  play: Play;
  /** A friends' table adds these. */
  evening?: Evening & {
    /** This stands beside the viewer's name. */
    action?: ComponentChildren;
    /** The pile is on a TV, so the phone shows only the hand. */
    handOnly: boolean;
  };
}

export function LiveTable({ frame, game, play: playing, evening }: Props) {
  const { module, match, phone, banned, teaching } = playing;
  const premove = usePremove(playing);
  const { seat, prompt, players } = frame;
  const { pacer } = match;
  const over = isOver(frame);
  const toAct = prompt !== null;
  const [chosen, setChosen] = useState<{ decision?: string; draft?: unknown }>({});
  const decision = `${seat} ${prompt}`; // the seats of a shared phone may be asked at the same step
  const [resultClosed, setResultClosed] = useState(false);

  const table: TableProps = {
    ...readOnlyTable(frame, game, pacer),
    legal: frame.legal,
    outOfTurn: match.outOfTurn,
    act: match.act,
    refuse(reason) {
      const { justLost } = match.race;
      toast(justLost ?? reason, justLost || (frame.interruptible && !toAct) ? "info" : "error");
    },
    sent: match.sent,
    premove,
    draft: chosen.decision === decision ? chosen.draft : undefined,
    setDraft: (change) =>
      setChosen((old) => ({ decision, draft: change(old.decision === decision ? old.draft : undefined) })),
  };
  const mayAct = toAct || match.outOfTurn.length > 0;
  const hint = mayAct ? module.hint(table) : undefined;
  const overdue = useOverdue(match.sent);

  useEffect(() => {
    if (!pacer.fresh) return;
    announce(say(ownLog(frame).join(" "), players));
    playStep(module, frame);
    if (seat !== null && frame.places?.[seat] === 1) play("win", 0.8);
    if (seat === loserOf(frame)) play("lose", 0.8);
  }, [frame.seq]);

  useEffect(() => {
    if (!toAct) return;
    announce(`${t("Your turn.")} ${hint}`);
    const before = pacer.recent.at(-2);
    if (before && onTurn(before).prompt === null) beckon(0.3);
  }, [prompt]);

  useEffect(() => void (hint && !toAct && announce(hint)), [mayAct && frame.seq]);

  useEffect(() => setChosen({}), [phone.curtain]);
  useKeyboardFocus(mayAct && !match.busy);

  const showResult = (
    <button type="button" class="button primary" onClick={() => setResultClosed(false)}>
      {t("Result")}
    </button>
  );
  const resultShown = over && pacer.settled && !resultClosed;
  const headline = frame.paused_until
    ? t("Paused")
    : toAct && !table.shared
      ? t("Your turn")
      : whoseTurn(table);

  function advice(): string | undefined {
    if (overdue) return t("Your move is on its way…");
    if (mayAct || over) return hint;
    if (premove?.chosen) return t("It is played on your turn, if it still fits.");
    if (table.shared && seat === null) return undefined;
    return premove ? module.premove?.hint(table) : whyNotPlaying(frame, module, banned);
  }

  const curtain = phone.curtain && <Curtain frame={frame} headline={headline} onShow={phone.show} />;
  if (phone.concealed) return <div class="board concealed">{curtain}</div>;
  const hideHand = phone.curtained && (
    <IconButton icon="eye" label={t("Hide my hand")} onClick={() => phone.show(null)} />
  );

  return (
    <>
      <Board
        frame={frame}
        module={module}
        table={table}
        log={match.log}
        forfeits={frame.forfeits}
        clock={
          frame.deadline ? { deadline: frame.deadline, seconds: frame.clock, quiet: teaching } : undefined
        }
        headline={headline}
        advice={advice()}
        handOnly={evening?.handOnly}
        actions={
          resultClosed
            ? showResult
            : hideHand || evening?.action || <Slot name="tableActions" props={{ frame, game }} />
        }
        curtain={curtain}
        inert={resultShown}
        onTap={() => pacer.skip()}
      />
      <Keys module={module} table={table} headline={headline} deadline={frame.deadline} />
      {resultShown && (
        <Result
          frame={frame}
          game={game}
          module={module}
          evening={evening}
          onClose={() => setResultClosed(true)}
        />
      )}
    </>
  );
}
