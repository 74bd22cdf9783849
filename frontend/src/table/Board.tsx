// The table itself, for live play and replays alike.

import "./board.css";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { GameModule, Size, TableProps } from "../core/game";
import { t } from "../core/language";
import type { Frame } from "../core/protocol";
import { CentreAlone, Felt, fitted } from "./Felt";
import { divide, fillWithHand, magnify, USUAL_NEEDS } from "./layout";
import { type Clock, NamePlate } from "./NamePlate";
import { abridged } from "./names";
import { PlayerMenu } from "./PlayerMenu";
import { Ticker } from "./Ticker";
import type { LogEntry } from "./useMatch";
import { useSize } from "./useSize";

interface Props {
  /** A puzzle's position belongs to no match, and has no frame. */
  frame?: Frame;
  module: GameModule;
  table: TableProps;
  /** The log up to the step on show. */
  log: LogEntry[];
  forfeits: number[];
  clock?: Clock;
  headline: string;
  advice?: string;
  actions?: ComponentChildren;
  /** On a shared phone between two turns, this stands in place of the hand. */
  curtain?: ComponentChildren;
  /** True while the result covers the board. */
  inert?: boolean;
  /** True for a screen that is read across a room, which gets large text and only the felt. */
  distant?: boolean;
  /** True for a phone beside a TV. It leaves out the other seats, and the middle too if the game allows. */
  handOnly?: boolean;
  onTap?(): void;
}

function Layout({ size, frame, module, table, log, forfeits, clock, ...props }: Props & { size: Size }) {
  const { seat, players } = table;
  const [opened, setOpened] = useState<number | null>(null);
  const needs = module.needs?.(table) ?? USUAL_NEEDS;
  const handOnly = !!props.handOnly && seat !== null;
  const noFelt = handOnly && !!module.playedFromHand;
  const { unit, ease, beside, dockWidth, mine } = props.distant
    ? magnify(size)
    : noFelt
      ? fillWithHand(size, needs.mine)
      : divide(size, seat === null ? undefined : needs.mine);
  const feltWidth = size[0] - (beside ? dockWidth : 0);
  const noteOn = (of: number) =>
    forfeits.includes(of)
      ? frame?.banned.includes(of)
        ? t("Banned")
        : t("Forfeited")
      : module.out?.(table.view, of);

  const plate = (of: number, player = players[of]) =>
    player && (
      <NamePlate
        player={player}
        name={table.isYou(of) ? t("You") : table.name(of)}
        acting={table.toAct.includes(of)}
        clock={clock}
        mine={of === seat}
        note={noteOn(of)}
        onOpen={frame && (() => setOpened(of))}
      />
    );

  const openedPlayer = opened === null ? undefined : players[opened];

  return (
    <div
      class={`board-layout ${beside ? "beside" : ""}`}
      style={{ "--px": `${unit}px`, "--ease": `${ease}px` }}
    >
      {/* biome-ignore lint/a11y/useKeyWithClickEvents: a tap only cuts a pause short, as "Quick pace" does */}
      <section class={`baize felt ${noFelt ? "bare" : ""}`} aria-label={t("The table")} onClick={props.onTap}>
        {!handOnly && <Felt {...{ module, table, needs, unit, ease, plate }} isOut={(of) => !!noteOn(of)} />}
        {handOnly && !noFelt && <CentreAlone {...{ module, table, needs, unit }} />}
        <Ticker log={log} table={table} width={feltWidth / unit} />
      </section>
      <section
        class={`dock ${table.legal.length ? "my-turn" : ""}`}
        hidden={props.distant}
        style={{ width: `${dockWidth}px` }}
        aria-label={seat === null ? t("Whose turn it is") : t("Your place")}
      >
        {props.curtain}
        <div class="status" hidden={!!props.curtain}>
          {seat !== null && plate(seat)}
          <p>
            <b class="one-line">{abridged(props.headline, players, dockWidth / unit)}</b>{" "}
            <span>{props.advice}</span>
          </p>
          {props.actions}
        </div>
        {seat !== null && mine && (
          <div class="mine" data-anchor={`seat-${seat}`} {...fitted(mine, unit)}>
            <h2 class="visually-hidden">{t("You")}</h2>
            <module.Mine {...table} seat={seat} />
          </div>
        )}
      </section>
      {frame && opened !== null && openedPlayer && (
        <PlayerMenu
          frame={frame}
          game={table.game}
          player={openedPlayer}
          index={opened}
          close={() => setOpened(null)}
        />
      )}
    </div>
  );
}

/** Draws the table, and lays it out to suit the room that the page leaves it. */
export function Board(props: Props) {
  const [ref, size] = useSize();
  return (
    <div ref={ref} class="board" data-seats={props.table.players.length} inert={props.inert}>
      {size && <Layout {...props} size={size} />}
    </div>
  );
}
