import type { TableProps } from "../core/game";
import { say } from "../core/words";
import { abridged } from "./names";
import type { LogEntry } from "./useMatch";

/** In the board's units, and generous. */
const LETTER_WIDTH = 7.6;

interface Props {
  log: LogEntry[];
  table: TableProps;
  /** In the board's units. */
  width: number;
}

/** What has just happened. Of a step that is too long to tell, it tells the end. */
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
