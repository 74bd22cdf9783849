// A scorecard's entries in words. An entry that was undone stays, and is struck through.

import { t } from "../core/language";
import type { Line } from "./sums";

export function LineText({ line, lines }: { line: Line; lines: Line[] }) {
  if (line.undoes === null) return <>{line.text}</>;
  return (
    <>
      <b>{line.by ? t("{name} undid:", { name: line.by }) : t("Undone:")}</b>{" "}
      <s>{lines[line.undoes]?.text}</s>
    </>
  );
}

/** Lists the entries of `lines` that come after `seq`. */
export function Entries({ lines, seq = 0, label }: { lines: Line[]; seq?: number; label: string }) {
  const undone = new Set(lines.map(({ undoes }) => undoes));
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so a keyboard must reach it
    <ol class="pad-entries" tabIndex={0} aria-label={label}>
      {lines
        .slice(seq + 1)
        .reverse()
        .map((line) => (
          <li key={line.seq}>
            {undone.has(line.seq) ? <s>{line.text}</s> : <LineText line={line} lines={lines} />}{" "}
            <small class="muted">{line.waiting ? t("not sent yet") : line.undoes === null && line.by}</small>
          </li>
        ))}
    </ol>
  );
}
