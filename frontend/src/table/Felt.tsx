import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import type { GameModule, Needs, TableProps } from "../core/game";
import { type Fit, largestFit } from "./layout";
import { arrange, edges, PLATE_HEIGHT } from "./seating";
import { useSize } from "./useSize";

const AIR = 24;

interface Props {
  module: GameModule;
  table: TableProps;
  needs: Needs;
  unit: number;
  ease: number;
  plate(of: number): ComponentChildren;
  isOut(of: number): boolean;
}

/** Returns the attributes that give a game's part its shape and scale. Text grows less than pieces do. */
export const fitted = ({ shape, scale, height }: Fit, unit: number) => ({
  "data-shape": shape,
  style: {
    "--px": `${scale}px`,
    fontSize: `${11 * Math.min(scale, 0.35 * scale + 0.65 * unit)}px`,
    height: height && `${height}px`,
  },
});

/** Draws the seats in a ring round the game's centre. */
export function Felt({ module, table, needs, unit, ease, plate, isOut }: Props) {
  const { seat, players } = table;
  const [ref, size] = useSize();
  const watching = seat === null;
  const seats = players.map((_, offset) => ((seat ?? 0) + offset) % players.length).slice(watching ? 0 : 1);
  const air = AIR * ease;
  const seating = useMemo(
    () => size && arrange({ size, unit, air }, seats.length, watching, needs),
    [size, unit, air, seats.length, watching, JSON.stringify(needs)],
  );
  if (!seating) return <div ref={ref} class="ring" />;

  const chair = (of: number) => (
    <div key={of} class={`seat ${isOut(of) ? "out" : ""}`} data-anchor={`seat-${of}`}>
      <h2 class="visually-hidden">{table.name(of)}</h2>
      {plate(of)}
      <div class="seat-pieces" {...fitted(seating.seat, unit)}>
        <module.Seat {...table} of={of} />
      </div>
    </div>
  );

  return (
    <div
      ref={ref}
      class="ring"
      style={{
        "--seat": `${seating.seat.width}px`,
        "--plate": `${PLATE_HEIGHT * unit}px`,
        "--air": `${air}px`,
      }}
    >
      {Object.entries(edges(seating.ring, seats)).map(([edge, sitting]) => (
        <div key={edge} class={`seats ${edge}`}>
          {sitting.map(chair)}
        </div>
      ))}
      <div class="centre" data-anchor="centre" {...fitted(seating.centre, unit)}>
        <module.Centre {...table} />
      </div>
    </div>
  );
}

/** Draws the game's centre over the whole felt, with no seats. */
export function CentreAlone({
  module,
  table,
  needs,
  unit,
}: Pick<Props, "module" | "table" | "needs" | "unit">) {
  const [ref, size] = useSize();
  return (
    <div ref={ref} class="ring">
      {size && (
        <div class="centre" data-anchor="centre" {...fitted(largestFit(needs.centre, size), unit)}>
          <module.Centre {...table} />
        </div>
      )}
    </div>
  );
}
