// The little that a pad works out by itself: it adds up what is waiting, and it decides no rule.

import type { Typed } from "../core/pad";
import type { Scorecard, ScorecardLine } from "../core/wire";
import { say } from "../core/words";
import type { Queue } from "./unsent";

/** An entry and the scores after it, whether the server has it or not. */
export interface Line extends Pick<ScorecardLine, "seq" | "entry" | "undoes" | "scores" | "to_act" | "by"> {
  text: string;
  waiting?: boolean;
}

export const linesOf = ({ log, names }: Scorecard): Line[] =>
  log.map((line) => ({
    ...line,
    text: say(
      line.log.join(" "),
      names.map((name) => ({ name })),
    ),
  }));

/** Returns the lines that have not been undone, without the undos. The first is the blank scorecard. */
export function standing(lines: Line[]): Line[] {
  const kept: Line[] = [];
  for (const line of lines) {
    if (!line.entry.undo) kept.push(line);
    else if (kept.length > 1) kept.pop();
  }
  return kept;
}

export const seatsThatLeft = (lines: Line[]) => standing(lines).flatMap(({ entry }) => entry.leaves ?? []);

function after(lines: Line[], { entry, text, change = 0, endsTurn }: Typed): Line {
  const [last, before = last] = standing(lines).toReversed() as [Line, Line?];
  const line = { seq: lines.length, entry, text, by: null, undoes: null, waiting: true };
  if (entry.undo) return { ...line, undoes: last.seq, scores: before.scores, to_act: before.to_act };
  const scores = last.scores.map((score, seat) => Math.max(0, score + (seat === entry.seat ? change : 0)));
  const gone = [...seatsThatLeft(lines), entry.leaves];
  const inOrder = scores.map((_, index) => ((last.to_act ?? 0) + 1 + index) % scores.length);
  const passes = endsTurn || entry.leaves === last.to_act;
  const unchanged = entry.lives === undefined ? last.to_act : null;
  const next = entry.starts ?? (passes ? inOrder.find((seat) => !gone.includes(seat)) : unchanged);
  return { ...line, scores, to_act: next ?? null };
}

/** Returns the lines on which the queue builds, and a line for each of its entries. */
export function withQueue(lines: Line[], { seq, entries }: Queue): Line[] {
  if (!entries.length) return lines;
  const all = lines.slice(0, seq + 1);
  for (const typed of entries) all.push(after(all, typed));
  return all;
}

/** Returns the queue without the entries that the scorecard already has. */
export function withoutLanded(queue: Queue, card: Pick<Scorecard, "log">): Queue {
  const [first, ...entries] = queue.entries;
  const landed = first && card.log.find(({ key }) => key === first.key);
  return landed ? withoutLanded({ ...queue, seq: landed.seq, entries }, card) : queue;
}

/** Returns the index of the undo that takes the first of these entries back, or -1. */
export function undoOfFirst(entries: Typed[]): number {
  let depth = 0;
  return entries.findIndex(({ entry }, index) => {
    depth += entry.undo ? -1 : 1;
    return index > 0 && depth === 0 && !entries[0]?.entry.undo;
  });
}

/** Returns the entries that bring the scorecard back to how it stood at `seq`. */
export function rewindTo(lines: Line[], seq: number): Typed[] {
  const [then, now] = [standing(lines.slice(0, seq + 1)), standing(lines)];
  return [
    ...now.filter((line) => !then.includes(line)).map(() => ({ entry: { undo: true }, text: "" })),
    ...then.filter((line) => !now.includes(line)).map(({ entry, text }) => ({ entry, text })),
  ];
}
