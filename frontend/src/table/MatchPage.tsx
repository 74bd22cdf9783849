import { useEffect, useMemo } from "preact/hooks";
import { moduleOf } from "../core/games";
import type { Frame, GameInfo } from "../core/protocol";
import { Icon } from "../ui/Icon";
import { LiveTable } from "./LiveTable";
import { onlooking } from "./phrases";
import { SideButtons, SidePanel, useSidePanel } from "./SidePanel";
import { TopBar } from "./TopBar";
import { synchronise } from "./time";
import { useMatch } from "./useMatch";
import { CalledOff, WaitingRoom } from "./WaitingRoom";

interface Props {
  frame: Frame;
  game: GameInfo;
  link: string;
  now: string;
}

/** The invite link's page: first the waiting room, then the table. */
export function MatchPage({ frame: first, game, link, now }: Props) {
  useMemo(() => synchronise(now), [now]);
  const module = moduleOf(game.key);
  const match = useMatch(first, module);
  const side = useSidePanel();
  const { frame } = match;
  const toAct = frame.prompt !== null;

  useEffect(() => {
    document.title = `${toAct ? "● Your turn · " : ""}${game.title} · Taproom`;
  }, [toAct]);

  const { status } = frame;
  const dealt = frame.seq > 0;
  const canResign = status === "playing" && !onlooking(frame, module);

  return (
    <div
      class="screen"
      data-status={status}
      data-seq={frame.seq}
      data-prompt={frame.prompt ?? undefined}
      data-busy={match.busy || undefined}
    >
      <div class="stage wood">
        <TopBar frame={frame} game={game} title={game.title} canResign={canResign}>
          <SideButtons side={side} />
        </TopBar>
        <div class="alerts" role="status">
          {match.trouble && (
            <p class="offline">
              <Icon name="offline" /> {match.trouble}
            </p>
          )}
          {!match.trouble && frame.clock_reset && (
            <p>
              <Icon name="clock" /> The server was interrupted, so the clock has started afresh.
            </p>
          )}
        </div>
        {dealt && <LiveTable frame={frame} game={game} module={module} match={match} />}
        {!dealt &&
          (status === "open" ? (
            <WaitingRoom frame={frame} game={game} link={link} />
          ) : (
            <CalledOff frame={frame} />
          ))}
      </div>
      <SidePanel frame={frame} game={game} log={match.log} side={side} />
    </div>
  );
}
