// The one page of a friends' table. Its socket, its chat and its panels last from game to game.

import "./friends.css";
import { useEffect, useState } from "preact/hooks";
import { Bubbles } from "../chat/Bubbles";
import { Chat, OneTap } from "../chat/Chat";
import { useChat } from "../chat/useChat";
import { t } from "../core/language";
import { usePreference } from "../core/preferences";
import type { Frame, GameInfo } from "../core/protocol";
import type { Scorecard } from "../core/wire";
import { inTwoHalves } from "../nights/ShortCode";
import { useNight } from "../nights/useNight";
import { unsent } from "../pad/unsent";
import { LOST } from "../table/matchClient";
import { logPanel, SideButtons, SidePanel, useSidePanel } from "../table/SidePanel";
import { TopBar } from "../table/TopBar";
import type { EarlierLog, LogEntry } from "../table/useMatch";
import { useWakeLock } from "../ui/useWakeLock";
import { Game } from "./Game";
import { Lobby } from "./Lobby";
import { useCountdown } from "./NextGame";
import { RealGame } from "./RealGame";
import { SetupDialog } from "./Setup";
import { Summary } from "./Summary";
import { type Link, TallyPanel } from "./TallyPanel";
import { type Acting, dressed, isAtTable, type Table } from "./table";
import { useGames, useLoaded } from "./useGames";

interface Props extends Link {
  night: Table;
  games: GameInfo[];
  club: Acting["club"];
  /** The current game when the page was drawn. */
  frame: Frame | null;
  log: EarlierLog;
  card: Scorecard | null;
}

export function FriendsPage({ night: first, games, club, frame, log: earlier, card, ...link }: Props) {
  const { night, send, offline } = useNight(first);
  const table = night as Table;
  const finished = table.status === "finished";
  const playing = isAtTable(table) && !finished;
  const { dealt, open } = useGames(table, playing, frame);
  const [current] = table.seats;
  // A pad whose entries are still waiting stays, even if the evening has ended without them.
  const real = current?.real && (playing || current.match in unsent()) ? current.match : undefined;
  const loaded = useLoaded({ table, games }, dealt?.game, !!real);
  const chat = useChat(
    `nights/${table.id}/`,
    "socket",
    `${table.me?.state === "removed"} ${playing} ${finished}`,
  );
  const [log, setLog] = useState<LogEntry[]>([]);
  const [settingUp, setSettingUp] = useState(false);
  const [bubbles] = usePreference("bubbles", true);
  useCountdown(table, open);
  useWakeLock(playing);

  const forfeit = chat.talk?.forfeit ?? "";
  const shared = { table, games, club, send, open, forfeit, onSetup: () => setSettingUp(true), ...link };
  const side = useSidePanel([
    { label: t("Tally"), icon: "tally", body: ({ visible }) => visible && <TallyPanel {...shared} /> },
    { label: t("Chat"), icon: "chat", body: (state) => <Chat chat={chat} {...state} /> },
    ...(dealt ? [logPanel(dressed(dealt, table, null), log)] : []),
  ]);
  // A new game must not start under a sheet. The chat stays, since someone may be typing.
  useEffect(() => {
    if (!side.wide && side.tab !== t("Chat")) side.choose(null);
    setSettingUp(false);
  }, [dealt?.id, real]);
  const buttons = <SideButtons side={side} />;
  const subtitle = table.code ? t("Code {code}", { code: inTwoHalves(table.code) }) : "";
  const reactions = bubbles && chat.talk && !chat.talk.silenced && (
    <fieldset class="reactions at-hand" aria-label={t("Reactions")}>
      <OneTap texts={chat.talk.reactions} look="quiet square" say={chat.say} />
    </fieldset>
  );

  return (
    <div class="screen friends" data-evening={table.status}>
      {real ? (
        <RealGame key={real} id={real} first={card} {...{ ...shared, subtitle, buttons, offline }} />
      ) : dealt && loaded ? (
        <Game
          key={dealt.id}
          {...{ ...shared, subtitle, buttons, reactions }}
          first={dealt}
          earlier={dealt.id === frame?.id ? earlier : undefined}
          onLog={setLog}
        />
      ) : (
        <div class="stage wood">
          <TopBar
            title={table.name}
            subtitle={subtitle}
            onShow={table.tables}
            alerts={{ trouble: offline ? LOST : null }}
          >
            {buttons}
          </TopBar>
          {finished ? <Summary {...shared} /> : <Lobby {...shared} />}
        </div>
      )}
      <SidePanel side={side} />
      <Bubbles />
      {settingUp && playing && <SetupDialog {...shared} onClose={() => setSettingUp(false)} />}
    </div>
  );
}
