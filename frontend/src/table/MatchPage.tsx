import { useState } from "preact/hooks";
import { Bubbles } from "../chat/Bubbles";
import { connectTo } from "../core/connection";
import { rich, t } from "../core/language";
import { useCalls } from "../core/me";
import { type Frame, type GameInfo, isOver, ownSeats, type RulesSummary, SLOW_CLOCK } from "../core/protocol";
import { useEntropy } from "../fairness/sitting";
import { useNightSeat } from "../nights/AtTable";
import { HELD } from "../ranked/QueueWatch";
import { useTicket } from "../ranked/ticket";
import { useRecap } from "../slow/Recap";
import { signInLink } from "../ui/signIn";
import { useWakeLock } from "../ui/useWakeLock";
import { CalledOff, WaitingRoom } from "../waiting/WaitingRoom";
import { LiveTable } from "./LiveTable";
import { RESTORED } from "./phrases";
import { ResignDialog } from "./ResignDialog";
import { featurePanels, logPanel, SideButtons, SidePanel, useSidePanel } from "./SidePanel";
import { TopBar } from "./TopBar";
import { useArrivals } from "./useArrivals";
import type { EarlierLog } from "./useMatch";
import { usePlay } from "./usePlay";

interface Props {
  frame: Frame;
  game: GameInfo;
  link: string;
  /** The link leads only to the machine on which it is opened. */
  localLink?: boolean;
  log?: EarlierLog;
  /** The rules in words, if the table was open when the page was drawn. */
  rules?: RulesSummary | null;
  /** In a slow match, the last step that the viewer has seen. */
  seen?: number | null;
  /** The table is shown in place of a night, whose socket carries it. */
  hosted?: boolean;
}

/** Draws the page of an invite link: first the waiting room, then the table. */
export function MatchPage(props: Props) {
  const { frame: first, game, link, localLink = false, seen = null } = props;
  // An effect would run after /ws/me/ had been opened.
  useState(() => props.hosted || connectTo(`/ws/matches/${first.id}/`));
  const play = usePlay(first, props.log);
  const { match, banned, canResign } = play;
  const { frame } = match;
  const side = useSidePanel([logPanel(frame, match.log), ...featurePanels({ frame, game })]);
  const [leftTooLate, setLeftTooLate] = useState(false);
  const { me } = useCalls();
  const held = useTicket()?.held;
  const recap = useRecap(frame, match.log, seen);

  useArrivals(frame);
  useEntropy(frame);
  useNightSeat(frame);
  useWakeLock(
    ownSeats(frame).length > 0 && !isOver(frame) && !frame.paused_until && frame.clock < SLOW_CLOCK,
  );

  const { status } = frame;
  const dealt = frame.seq > 0;
  // Whoever has a private table's link was invited to it, unless the table belongs to a night.
  const expected = frame.origin === "night" ? first.me !== null : first.status === "open" || frame.private;
  const missedTheDeal = dealt && !ownSeats(frame).length && !banned && expected;
  // A mailed link may be opened in a browser that is signed out, or that has since become a guest.
  const maySitHere =
    !ownSeats(frame).length &&
    first.status === "playing" &&
    (!me || (me.guest && frame.clock >= SLOW_CLOCK)) &&
    frame.players.some(({ kind }) => kind === "player");

  function aside() {
    if (maySitHere)
      return rich(t("You can only watch. If a seat here is yours, <a>sign in</a>."), {}, signInLink());
    if (missedTheDeal) return t("The match started before you had a seat, so you can only watch.");
    if (frame.restored) return RESTORED;
    return held && canResign ? HELD : undefined;
  }

  const alerts = {
    ...play.alerts,
    strip: play.alerts.strip || recap,
    aside: isOver(frame) ? undefined : aside(),
  };

  return (
    <div class="screen" {...play.attributes}>
      <div class="stage wood">
        <TopBar frame={frame} game={game} title={game.title} canResign={canResign} alerts={alerts}>
          <SideButtons side={side} />
        </TopBar>
        {dealt && <LiveTable frame={frame} game={game} play={play} />}
        {!dealt &&
          (status === "open" ? (
            <WaitingRoom
              frame={frame}
              game={game}
              link={link}
              localLink={localLink}
              rules={frame.players.length === first.players.length ? props.rules : null}
              onTooLate={() => setLeftTooLate(true)}
            />
          ) : (
            <CalledOff frame={frame} />
          ))}
      </div>
      <SidePanel side={side} />
      <Bubbles />
      {leftTooLate && canResign && (
        <ResignDialog frame={frame} onClose={() => setLeftTooLate(false)}>
          {t("The match started just as you left.")}
        </ResignDialog>
      )}
    </div>
  );
}
