// Notes on what this browser saw and sent during a match. The check compares the record with them.

import { loadedGames } from "../core/games";
import { type Frame, isOver } from "../core/protocol";

const PREFIX = "taproom.seen.";
const MATCHES_KEPT = 30;

export interface Memory {
  /** When the notes were begun. */
  at: number;
  commitment: string;
  /** The commitment was replaced while the table was open. */
  resealed?: boolean;
  /** The frame's `sitting`. It is null while the answer to taking a seat is on its way. */
  sitting?: string | null;
  /** Earlier notes on this match were dropped, because the seat was retaken or the commitment changed. */
  interrupted?: boolean;
  /** The entropy that this browser sent. `due` is true once the server has acknowledged it. */
  sent?: { entropy: string; chair?: number; due?: boolean };
  /** The frame's `first_chair`, as the server gave it before the deal. It is null if the seats were to be drawn. */
  firstChair?: number | null;
  /** The chair of the player in each seat. */
  chairs?: number[];
  /** The cards or dice that each step showed, by its `seq`. */
  sightings: Record<number, string[]>;
}

/** If local storage is blocked or full, the notes are kept here for as long as the page is open. */
const unstored = new Map<string, Memory>();

/** Reads a match's notes from storage each time, since the match may be open in another tab too. */
export function memoryOf(match: string): Memory | undefined {
  try {
    return unstored.get(match) ?? JSON.parse(localStorage.getItem(PREFIX + match) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

export function store(match: string, memory: Memory): void {
  try {
    if (localStorage.getItem(PREFIX + match) === null) forgetOldest();
    localStorage.setItem(PREFIX + match, JSON.stringify(memory));
    unstored.delete(match);
  } catch {
    unstored.set(match, memory);
  }
}

function forgetOldest(): void {
  const begun = (key: string) => memoryOf(key.slice(PREFIX.length))?.at ?? 0;
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  for (const key of keys.sort((one, other) => begun(other) - begun(one)).slice(MATCHES_KEPT - 1))
    localStorage.removeItem(key);
}

export const newMemory = ({ commitment, sitting, first_chair }: Frame): Memory => ({
  at: Date.now(),
  firstChair: first_chair,
  commitment,
  sitting,
  sightings: {},
});

/** Returns whether the viewer still has the seat that the notes are about. If not, they prove nothing. */
export const isBinding = ({ sitting = "" }: Memory, frame: Frame) =>
  sitting !== null && sitting === frame.sitting;

/** Notes what a frame shows to a player. Nothing that was noted about this sitting is ever overwritten. */
export function noteFrame(frame: Frame): void {
  const known = memoryOf(frame.id);
  if (known?.sitting === null && known.commitment === frame.commitment) known.sitting = frame.sitting;
  const binding = known && isBinding(known, frame);
  if (!frame.seq || frame.me === null || (!binding && isOver(frame))) return;
  const memory = binding ? known : { ...newMemory(frame), interrupted: !!known };
  memory.chairs ??= frame.players.map(({ chair }) => chair);
  // A seat may be taken from any page, but only a page that has loaded the game shows its pieces.
  const game = loadedGames[frame.game];
  // Notes outlast a turn, so a shared phone notes only what the whole table saw.
  if (game && (!frame.seats.length || frame.seat === null)) {
    const shown = game.chance?.sightings(frame) ?? [];
    memory.sightings[frame.seq] = [...new Set([...(memory.sightings[frame.seq] ?? []), ...shown])];
  }
  store(frame.id, memory);
}
