// Sitting down, with entropy that is chosen only after the commitment has been seen.

import { useEffect } from "preact/hooks";
import { fetchTableAhead } from "../core/ahead";
import { api, ask } from "../core/api";
import { listen } from "../core/messages";
import type { Frame } from "../core/protocol";
import { goToTable } from "../core/session";
import { memoryOf, newMemory, store, witness } from "./memory";

/** In milliseconds: how long sitting down may hold up the table's page. */
const HEAD_START = 80;

/** Every page loads this, so it goes without the hashing library's `bytesToHex`. */
const freshEntropy = () =>
  [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");

const chairOf = ({ players, me }: Frame) => (me === null ? undefined : players[me]);
const isHeld = ({ held, me }: Frame) => me !== null && held.includes(me);

/** Joins the table that the frame shows. `away` says that its page is not open yet. */
export async function sitDown(table: Frame, away = false): Promise<Frame> {
  const join = (entropy?: string) => ask<Frame>(`matches/${table.id}/join/`, { entropy, away });
  if (table.status !== "open" || table.own_entropy) return join();

  const known = memoryOf(table.id);
  const memory = known?.commitment === table.commitment ? known : { ...newMemory(table), resealed: !!known };
  // One number for each commitment, or a server could lose them until it liked the deal.
  const sent = memory.sent ?? { entropy: freshEntropy() };
  const { sitting } = table;
  store(table.id, { ...memory, sitting, sent: { entropy: sent.entropy, chair: chairOf(table)?.chair } });

  const joined = await join(sent.entropy);
  // The deal may have come first, or another of the player's devices, or a restore with a new commitment.
  const due = joined.own_entropy === sent.entropy;
  if (joined.commitment === table.commitment)
    store(table.id, {
      ...(memoryOf(table.id) ?? memory),
      sitting: joined.sitting,
      sent: { entropy: sent.entropy, chair: chairOf(joined)?.chair, due },
    });
  witness(joined);
  return joined;
}

/** Opens a table or a rematch, and goes there. If sitting down fails, the table's page tries again. */
export async function openTable(path: string, body: object, onOpened?: () => void): Promise<void> {
  const table = await api<Frame>(path, "POST", { ...body, hold: true });
  onOpened?.();
  fetchTableAhead(table.game);
  const sitting = sitDown(table, "away" in body).catch(() => {});
  // On a slow link the page is asked for while the answer is on its way, and still finds the table dealt.
  const dealsAtOnce = table.players.every(({ present }) => present);
  await (dealsAtOnce ? Promise.race([sitting, new Promise((go) => setTimeout(go, HEAD_START))]) : sitting);
  goToTable(table);
}

/** For a player who is in the waiting room with no entropy in, or whom the deal waits for. */
export function useEntropy(frame: Frame): void {
  const owed = frame.status === "open" && !!chairOf(frame)?.present && (isHeld(frame) || !frame.own_entropy);
  useEffect(() => {
    if (!owed) return;
    const send = () => void sitDown(frame).catch(() => {});
    send();
    return listen("connected", send);
  }, [owed, frame.commitment]);
}
