// The table itself, for live play and replays alike.

import "./board.css";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { GameModule, TableProps } from "../core/game";
import type { Frame } from "../core/protocol";
import { say } from "../core/words";
import { useMedia, WIDE } from "../ui/useMedia";
import { type Clock, Plate } from "./Plate";
import { PlayerMenu } from "./PlayerMenu";
import type { LogEntry } from "./useMatch";

interface Props {
  frame: Frame;
  module: GameModule;
  table: TableProps;
  /** Up to the step on show. */
  log: LogEntry[];
  forfeits: number[];
  clock?: Clock;
  headline: string;
  advice?: string;
  actions?: ComponentChildren;
  /** While the result covers it. */
  inert?: boolean;
  onTap?(): void;
}

/** The other seats, clockwise from the one at the bottom: up the left, along the top and down the right. */
function ring(seats: number, bottom: number, wide: boolean) {
  const others = Array.from({ length: seats - 1 }, (_, offset) => (bottom + offset + 1) % seats);
  const [oneEach, twoEach] = wide ? [3, 6] : [5, 6];
  const side = others.length >= twoEach ? 2 : others.length >= oneEach ? 1 : 0;
  return {
    left: others.slice(0, side),
    top: others.slice(side, others.length - side),
    right: others.slice(others.length - side),
  };
}

export function Board({ frame, module, table, log, forfeits, clock, ...props }: Props) {
  const { seat, players } = table;
  const [opened, setOpened] = useState<number | null>(null);
  const sides = ring(players.length, seat ?? 0, useMedia(WIDE));
  const noteOn = (of: number) => (forfeits.includes(of) ? "Forfeited" : module.out?.(table.view, of));

  const plate = (of: number, player = players[of]) =>
    player && (
      <Plate
        player={player}
        seat={of}
        name={table.name(of)}
        acting={table.toAct.includes(of)}
        clock={clock}
        mine={of === seat}
        note={noteOn(of)}
        onOpen={() => setOpened(of)}
      />
    );

  const chair = (of: number) => (
    <div key={of} class={`seat ${noteOn(of) ? "out" : ""}`} data-anchor={`seat-${of}`}>
      {plate(of)}
      <div class="seat-pieces">
        <module.Seat {...table} of={of} />
      </div>
    </div>
  );

  const openedPlayer = opened === null ? undefined : players[opened];

  return (
    <div class="board" data-seats={players.length} inert={props.inert}>
      {/* biome-ignore lint/a11y/useKeyWithClickEvents: a tap only cuts a pause short, as "Quick pace" does */}
      <section
        class={`baize felt ${sides.left.length ? "flanked" : ""}`}
        aria-label="The table"
        onClick={props.onTap}
      >
        {Object.entries(sides).map(([side, seats]) => (
          <div key={side} class={`seats ${side}`}>
            {seats.map(chair)}
          </div>
        ))}
        <div class="centre" data-anchor="centre">
          <div class="centre-pieces">
            <module.Centre {...table} />
          </div>
        </div>
        {seat === null && <div class="seats bottom">{chair(0)}</div>}
        <div class="ticker" aria-hidden="true">
          {log.slice(-2).map(({ seq, log }) => (
            <p key={seq}>{say(log.join(" "), players, table.replay ? null : seat)}</p>
          ))}
        </div>
      </section>
      <section
        class={`dock ${table.legal.length ? "my-turn" : ""}`}
        aria-label={seat === null ? "Whose turn it is" : "Your place"}
      >
        <div class="status">
          {seat !== null && plate(seat)}
          <p>
            <b>{props.headline}</b> <span>{props.advice}</span>
          </p>
          {props.actions}
        </div>
        {seat !== null && (
          <div class="mine" data-anchor={`seat-${seat}`}>
            <module.Mine {...table} seat={seat} />
          </div>
        )}
      </section>
      {opened !== null && openedPlayer && (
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
