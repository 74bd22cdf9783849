// Takes a seat, and sends entropy that is chosen only after the server's commitment has been seen.

import { useEffect } from "preact/hooks";
import { api, plainPost } from "../core/api";
import { requestOr } from "../core/connection";
import { listen } from "../core/messages";
import { prefetchGame } from "../core/prefetch";
import { type Frame, hasSeatToTake } from "../core/protocol";
import { goToTable } from "../core/session";
import { memoryOf, newMemory, noteFrame, store } from "./memory";

/** Taking the seat may delay the table's page by this many milliseconds. */
const HEAD_START = 80;

/** Every page loads this module, so it does not import the hashing library for `bytesToHex`. */
const freshEntropy = () =>
  [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");

const chairOf = ({ players, me }: Frame) => (me === null ? undefined : players[me]);
const isHeld = ({ held, me }: Frame) => me !== null && held.includes(me);

type Join = (table: Frame, entropy?: string) => Promise<Frame>;

const byRequest =
  (away = false): Join =>
  (table, entropy) =>
    plainPost<Frame>(`matches/${table.id}/join/`, { entropy, away });

const showsJoined = (frame: Frame) =>
  frame.status !== "open" || (!hasSeatToTake(frame) && (frame.me === null || !!frame.own_entropy));

/** Takes a reserved seat over the page's socket, which must be watching that table. */
export const overSocket: Join = (table, entropy) =>
  requestOr<Frame, Frame>(
    { type: "join", match: table.id, entropy },
    ["frame", (frame) => frame.id === table.id && showsJoined(frame)],
    () => byRequest()(table, entropy),
  );

/** Joins the table that the frame shows, and returns its frame from then. */
export async function sitDown(table: Frame, how = byRequest()): Promise<Frame> {
  const join = (entropy?: string) => how(table, entropy);
  if (table.status !== "open" || table.own_entropy) return join();

  const known = memoryOf(table.id);
  const memory = known?.commitment === table.commitment ? known : { ...newMemory(table), resealed: !!known };
  // Each commitment gets only one number. Otherwise a server could "lose" numbers until it liked the deal.
  const sent = memory.sent ?? { entropy: freshEntropy() };
  const { sitting } = table;
  store(table.id, { ...memory, sitting, sent: { entropy: sent.entropy, chair: chairOf(table)?.chair } });

  const joined = await join(sent.entropy);
  // The number may have come too late: after the deal, after another device's, or after a restore.
  const due = joined.own_entropy === sent.entropy;
  if (joined.commitment === table.commitment)
    store(table.id, {
      ...(memoryOf(table.id) ?? memory),
      sitting: joined.sitting,
      sent: { entropy: sent.entropy, chair: chairOf(joined)?.chair, due },
    });
  noteFrame(joined);
  return joined;
}

/** Opens a table or a rematch, and goes there. If sitting down fails, the table's page tries again. */
export async function openTable(path: string, body: object, onOpened?: () => void): Promise<void> {
  const table = await api<Frame>(path, "POST", { ...body, hold: true });
  onOpened?.();
  await sitDownAndGo(table, "away" in body);
}

export async function sitDownAndGo(table: Frame, away = false): Promise<void> {
  prefetchGame(table.game);
  const sitting = sitDown(table, byRequest(away)).catch(() => {});
  // On a slow link, the next page starts loading before the answer arrives. It still finds the table dealt.
  const dealsAtOnce = table.players.every(({ present }) => present);
  await (dealsAtOnce ? Promise.race([sitting, new Promise((go) => setTimeout(go, HEAD_START))]) : sitting);
  goToTable(table);
}

/** Sends entropy from the waiting room, if the player has sent none or the deal is waiting for them. */
export function useEntropy(frame: Frame): void {
  const owed = frame.status === "open" && !!chairOf(frame)?.present && (isHeld(frame) || !frame.own_entropy);
  useEffect(() => {
    if (!owed) return;
    const send = () => void sitDown(frame).catch(() => {});
    send();
    return listen("connected", send);
  }, [owed, frame.commitment]);
}
