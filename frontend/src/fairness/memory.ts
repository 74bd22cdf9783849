// What this browser saw and sent during a match, to hold the server to it afterwards.

import { loadedGames } from "../core/games";
import { type Frame, isOver } from "../core/protocol";

const PREFIX = "taproom.seen.";
const MATCHES_KEPT = 30;

export interface Memory {
  /** When it was begun. */
  at: number;
  commitment: string;
  /** The commitment was replaced while the table was open. */
  resealed?: boolean;
  /** The frame's `sitting`. It is null while the answer to taking a seat is on its way. */
  sitting?: string | null;
  /** An earlier memory of this match was dropped, because the seat had been retaken or resealed. */
  interrupted?: boolean;
  /** `due` once the server has said that it has the number. */
  sent?: { entropy: string; chair?: number; due?: boolean };
  /** By seat. */
  chairs?: number[];
  /** By `seq`. */
  sightings: Record<number, string[]>;
}

/** Where storage is barred or full, a memory lasts as long as the page. */
const unstored = new Map<string, Memory>();

/** It is read afresh each time, since the match may be open in another tab too. */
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

export const newMemory = ({ commitment, sitting }: Frame): Memory => ({
  at: Date.now(),
  commitment,
  sitting,
  sightings: {},
});

/** Whether the viewer still has the seat that the memory is about. If not, it holds the server to nothing. */
export const isBinding = ({ sitting = "" }: Memory, frame: Frame) =>
  sitting !== null && sitting === frame.sitting;

/** Notes what a frame shows to a player. Nothing that was noted about this sitting is ever overwritten. */
export function witness(frame: Frame): void {
  const known = memoryOf(frame.id);
  if (known?.sitting === null && known.commitment === frame.commitment) known.sitting = frame.sitting;
  const binding = known && isBinding(known, frame);
  if (frame.seat === null || (!binding && isOver(frame))) return;
  const memory = binding ? known : { ...newMemory(frame), interrupted: !!known };
  memory.chairs ??= frame.players.map(({ chair }) => chair);
  // A seat may be taken from any page, but only one with the game shows its pieces.
  const game = loadedGames[frame.game];
  if (game) {
    const shown = game.chance?.sightings(frame) ?? [];
    memory.sightings[frame.seq] = [...new Set([...(memory.sightings[frame.seq] ?? []), ...shown])];
  }
  store(frame.id, memory);
}
