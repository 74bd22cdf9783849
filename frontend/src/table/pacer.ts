// Holds frames back just long enough for each step to be seen, however fast the others play.

import { recall } from "../core/preferences";
import type { Frame } from "../core/protocol";

const GLANCE = 450;
export const RECENT_STEPS = 12;
/** The table lags by at most this many milliseconds, and by at most a quarter of the clock. */
const LONGEST_LAG = 6000;

export const isQuick = () => recall("quick", false);

/** The deal is worth seeing even when the page opens on it. */
const isDeal = (frame: Frame) => frame.seq === 1 && frame.status === "playing";

/** On a shared phone, one seat's steps must not be kept beside another's. */
const knownTo = (frame: Frame, steps: Frame[]) =>
  steps.filter(({ seat }) => seat === null || seat === frame.seat);

export class Pacer {
  /** The steps shown lately, ending with `shown`. */
  recent: Frame[];
  fresh: boolean;
  private queue: { frame: Frame; due: number }[] = [];
  private heldUntil = 0;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    public shown: Frame,
    private readonly linger: (frame: Frame) => number,
    private readonly change: () => void,
  ) {
    this.recent = [shown];
    this.fresh = isDeal(shown);
  }

  /** Whether the step on the table is the newest, and has had its time. */
  get settled(): boolean {
    return !this.queue.length && performance.now() >= this.heldUntil;
  }

  push(frame: Frame): void {
    const waiting = this.queue.at(-1);
    const newest = waiting?.frame ?? this.shown;
    if (frame.seq > newest.seq) {
      this.queue.push({
        frame,
        due: performance.now() + Math.min(LONGEST_LAG, frame.clock * 250 || LONGEST_LAG),
      });
      // A race is fair only if every table shows its start and its end at once.
      if (frame.interruptible || newest.interruptible) for (const each of this.queue) each.due = 0;
    } else if (frame.seq === newest.seq) {
      if (waiting) waiting.frame = frame;
      else this.replace(frame);
    }
    this.advance();
  }

  /** Stops waiting on the step that is on the table. */
  skip(): void {
    this.heldUntil = 0;
    this.advance();
  }

  private advance(): void {
    clearTimeout(this.timer);
    const now = performance.now();
    const [next] = this.queue;
    if (next && (document.hidden || now >= Math.min(this.heldUntil, next.due))) {
      this.queue.shift();
      this.show(next.frame, now);
    }
    if (!this.settled) {
      const until = Math.min(this.heldUntil, this.queue[0]?.due ?? Infinity);
      this.timer = setTimeout(() => this.advance(), until - now);
    }
    this.change();
  }

  private replace(frame: Frame): void {
    if (frame.seat !== this.shown.seat) {
      this.fresh = false;
      this.recent = [...knownTo(frame, this.recent.slice(0, -1)), frame];
    }
    this.shown = frame;
  }

  private show(frame: Frame, now: number): void {
    this.fresh = frame.seq === this.shown.seq + 1;
    const earlier = this.fresh && !isDeal(frame) ? this.recent.slice(1 - RECENT_STEPS) : [];
    this.recent = [...knownTo(frame, earlier), frame];
    this.shown = frame;
    const waits = this.fresh && !document.hidden && !isQuick();
    this.heldUntil = waits ? now + Math.max(GLANCE, this.linger(frame)) : 0;
  }
}
