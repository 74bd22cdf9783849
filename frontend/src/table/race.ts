// Where players may act out of turn, two can reach for the same moment. The slower one has done nothing wrong.

import { t } from "../core/language";
import type { Frame } from "../core/protocol";

/** A tap within this many milliseconds of a lost race was still meant for the table as it had been. */
const REACTION = 1500;

/** Returns the frame without its offer to play out of turn, so that `prompt` and `legal` mean a turn. */
export const onTurn = (frame: Frame): Frame =>
  frame.prompt === null || frame.to_act.includes(frame.seat ?? -1)
    ? frame
    : { ...frame, prompt: null, legal: [] };

export class Race {
  /** Says who beat the viewer to their last chance to act, if anyone did. */
  lost: string | undefined;
  private lostAt = 0;

  constructor(private newest: Frame) {}

  /** Returns `lost` for as long as a tap may still have been on its way. */
  get justLost(): string | undefined {
    return performance.now() - this.lostAt < REACTION ? this.lost : undefined;
  }

  note(frame: Frame): void {
    const before = this.newest;
    if (frame.seq < before.seq) return;
    this.newest = frame;
    if (!before.interruptible || before.prompt === null) return;
    if (frame.seq === before.seq || frame.prompt === before.prompt) return;
    const { seat } = (frame.seq === before.seq + 1 ? frame.events[0] : {}) as { seat?: number };
    const player = frame.players[seat ?? -1]?.name;
    const words = player ? t("{player} was quicker.", { player }) : t("The table had already moved on.");
    [this.lost, this.lostAt] = [seat === before.seat ? undefined : words, performance.now()];
  }
}
