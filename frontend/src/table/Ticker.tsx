import type { TableProps } from "../core/game";
import { say } from "../core/words";
import { abridged } from "./names";
import type { LogEntry } from "./useMatch";

/** A generous guess at the width of a letter, in the board's units. */
const LETTER_WIDTH = 7.6;

interface Props {
  log: LogEntry[];
  table: TableProps;
  /** The width of the line, in the board's units. */
  width: number;
}

/** Shows the newest lines of the log. If a step's lines are too long, it shows their end. */
export function Ticker({ log, table: { players }, width }: Props) {
  function tell(sentences: string[], lines: number): string {
    const words = abridged(say(sentences.join(" "), players), players, width);
    const fits = words.length * LETTER_WIDTH <= width * lines;
    return fits || sentences.length < 2 ? words : tell(sentences.slice(1), lines);
  }
  const [newest, before] = [log.at(-1), log.at(-2)];
  return (
    <div class="ticker" aria-hidden="true">
      {newest && <p key={newest.seq}>{tell(newest.log, 2)}</p>}
      {before && <p key={before.seq}>{tell(before.log, 1)}</p>}
    </div>
  );
}
