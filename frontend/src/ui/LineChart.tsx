import { number } from "../core/words";
import { colourOfChair } from "./colours";

interface Series {
  name: string;
  /** The line ends at the first NaN. */
  values: number[];
  /** The line takes the colour of the player in this chair. */
  chair?: number;
}

interface Props {
  label: string;
  /** Every series must have the same length. */
  series: Series[];
  /** The index to mark. */
  at?: number;
  onPick?(index: number): void;
  range?: [low: number, high: number];
  format?(value: number): string;
}

// Dashes tell the lines apart without colour.
const DASHES = ["", "7 4", "1 5", "10 4 1 4", "3 6", "14 5", "1 4 1 9", "7 4 1 4 1 4"];
const stroke = (index: number, chair = index) => ({
  stroke: colourOfChair(chair),
  strokeDasharray: DASHES[index],
});

export function LineChart({ label, series, at, onPick, range, format = number }: Props) {
  const all = series.flatMap(({ values }) => values.filter(Number.isFinite));
  const [low, high] = range ?? [0, all.reduce((most, value) => Math.max(most, value), 1)];
  const last = (series[0]?.values.length ?? 1) - 1;
  const x = (index: number) => (index / (last || 1)) * 100;
  const y = (value: number) => 100 - ((value - low) / (high - low || 1)) * 100;
  const figure = (value = 0) => (Number.isFinite(value) ? format(value) : "–");

  function pick(event: PointerEvent) {
    if (!event.buttons) return;
    const box = (event.currentTarget as Element).getBoundingClientRect();
    onPick?.(Math.round(Math.min(1, Math.max(0, (event.clientX - box.x) / box.width)) * last));
  }

  return (
    <figure class="chart">
      <figcaption class="eyebrow">{label}</figcaption>
      <div class="chart-scale" aria-hidden="true">
        <span>{format(high)}</span>
        <span>{format(low)}</span>
      </div>
      <svg
        viewBox="0 0 100 100"
        preserveAspectRatio="none"
        aria-hidden="true"
        onPointerDown={pick}
        onPointerMove={pick}
      >
        <path class="chart-grid" d="M0 0H100M0 50H100M0 100H100" />
        {at !== undefined && <path class="chart-cursor" d={`M${x(at)} -3V103`} />}
        {series.map(({ values, chair }, index) => (
          <path
            key={index}
            style={stroke(index, chair)}
            d={`M${values
              .filter(Number.isFinite)
              .map((value, step) => `${x(step)} ${y(value)}`)
              .join(" ")}`}
          />
        ))}
      </svg>
      <ul class="chart-key">
        {series.map(({ name, values, chair }, index) => (
          <li key={index}>
            <svg viewBox="0 0 26 4" aria-hidden="true">
              <path style={stroke(index, chair)} d="M1 2H25" />
            </svg>
            {name} <b>{figure(values[at ?? last])}</b>
          </li>
        ))}
      </ul>
    </figure>
  );
}
