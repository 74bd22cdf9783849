import { useState } from "preact/hooks";
import { moduleOf } from "../core/games";
import { rich, t } from "../core/language";
import { useCalls } from "../core/me";
import { type Frame, type GameInfo, isOver, SLOW_CLOCK } from "../core/protocol";
import { useEntropy } from "../fairness/sitting";
import { useNightSeat } from "../nights/AtTable";
import { useBan } from "../notifications/useBanners";
import { HELD } from "../ranked/QueueWatch";
import { useTicket } from "../ranked/ticket";
import { useRecap } from "../slow/Recap";
import { signInLink } from "../ui/signIn";
import { useTitleFlag } from "../ui/title";
import { CalledOff, WaitingRoom } from "../waiting/WaitingRoom";
import { LiveTable } from "./LiveTable";
import { PauseStrip, showsPause } from "./Pause";
import { RESTORED, whyNotPlaying } from "./phrases";
import { ResignDialog } from "./ResignDialog";
import { SideButtons, SidePanel, useSidePanel } from "./SidePanel";
import { useTips } from "./Tips";
import { TopBar } from "./TopBar";
import { useArrivals } from "./useArrivals";
import { useMatch } from "./useMatch";

interface Props {
  frame: Frame;
  game: GameInfo;
  link: string;
  /** The link leads only to the machine on which it is opened. */
  localLink: boolean;
  /** In a slow match, the last step that the viewer has seen. */
  seen: number | null;
  /** The viewer has finished no match of this game. */
  newcomer: boolean;
}

function timeoutWarning({ timeouts, timeouts_to_forfeit: most, origin }: Frame): string | undefined {
  if (!timeouts) return undefined;
  if (origin === "night") {
    return t("You ran out of time: {timeouts} of {most} turns. Your clock is short until you move.", {
      timeouts,
      most,
    });
  }
  return t("You ran out of time: {timeouts} of {most} turns in a row. At {most} you forfeit the match.", {
    timeouts,
    most,
  });
}

/** Draws the page of an invite link: first the waiting room, then the table. */
export function MatchPage({ frame: first, game, link, localLink, seen, newcomer }: Props) {
  const module = moduleOf(game.key);
  const match = useMatch(first, module);
  const side = useSidePanel();
  const [leftTooLate, setLeftTooLate] = useState(false);
  const { frame } = match;
  const banned = !!useBan();
  const { me } = useCalls();
  const held = useTicket()?.held;
  const recap = useRecap(frame, match.log, seen);
  const { tip, teaching } = useTips(frame, module, newcomer);

  useArrivals(frame);
  useEntropy(frame);
  useNightSeat(frame);
  useTitleFlag(frame.prompt === null ? null : t("Your turn"));

  const { status } = frame;
  const dealt = frame.seq > 0;
  const canResign = status === "playing" && !whyNotPlaying(frame, module, banned);
  // Whoever has a private table's link was invited to it, unless the table belongs to a night.
  const expected = frame.origin === "night" ? first.me !== null : first.status === "open" || frame.private;
  const missedTheDeal = dealt && frame.me === null && !banned && expected;
  // A mailed link may be opened in a browser that is signed out, or that has since become a guest.
  const maySitHere =
    frame.me === null &&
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
    trouble: match.trouble,
    strip: showsPause(frame) ? <PauseStrip frame={frame} /> : recap,
    warning: canResign ? timeoutWarning(frame) : undefined,
    note: frame.clock_reset
      ? t("The server was interrupted, so the lost time has been given back.")
      : undefined,
    tip,
    aside: isOver(frame) ? undefined : aside(),
  };

  return (
    <div
      class="screen"
      data-status={status}
      data-origin={frame.origin}
      data-seq={frame.seq}
      data-prompt={frame.prompt ?? undefined}
      data-busy={match.busy || undefined}
    >
      <div class="stage wood">
        <TopBar frame={frame} game={game} title={game.title} canResign={canResign} alerts={alerts}>
          <SideButtons side={side} />
        </TopBar>
        {dealt && (
          <LiveTable
            frame={frame}
            game={game}
            module={module}
            match={match}
            banned={banned}
            teaching={teaching}
          />
        )}
        {!dealt &&
          (status === "open" ? (
            <WaitingRoom
              frame={frame}
              game={game}
              link={link}
              localLink={localLink}
              onTooLate={() => setLeftTooLate(true)}
            />
          ) : (
            <CalledOff frame={frame} />
          ))}
      </div>
      <SidePanel frame={frame} game={game} log={match.log} side={side} />
      {leftTooLate && canResign && (
        <ResignDialog frame={frame} onClose={() => setLeftTooLate(false)}>
          {t("The match started just as you left.")}
        </ResignDialog>
      )}
    </div>
  );
}
