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
  /** `due` once nothing but the server could have kept it out of the deal. */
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

export const newMemory = ({ commitment }: Frame): Memory => ({ at: Date.now(), commitment, sightings: {} });

/** Notes what a frame shows to a player. Nothing that was noted is ever overwritten. */
export function witness(frame: Frame): void {
  const known = memoryOf(frame.id);
  if (frame.seat === null || (!known && isOver(frame))) return;
  const memory = known ?? newMemory(frame);
  memory.chairs ??= frame.players.map(({ chair }) => chair);
  // A seat may be taken from any page, but only one with the game shows its pieces.
  const game = loadedGames[frame.game];
  if (game) {
    const shown = game.chance?.sightings(frame) ?? [];
    memory.sightings[frame.seq] = [...new Set([...(memory.sightings[frame.seq] ?? []), ...shown])];
  }
  store(frame.id, memory);
}
