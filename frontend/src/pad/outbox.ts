// Sends a scorecard's entries one at a time and in order, for as long as it takes.

import { newKey } from "../core/idempotency";
import type { Typed } from "../core/pad";
import type { ScorecardEntry as Entry, Scorecard } from "../core/wire";
import { linesOf, rewindTo, undoOfFirst, withoutLanded } from "./sums";
import { type Queue, type Queued, storeQueue, unsent } from "./unsent";

// These times are in milliseconds.
const FIRST_RETRY = 1000;
const LONGEST_RETRY = 10000;
/** With no signal, a request may hang for minutes. */
const ANSWER_WITHIN = 8000;

/** All but `offline` stop the queue until the user decides. `denied` is about the sender, and not the entry. */
export type Trouble = { kind: "offline" | "conflict" } | { kind: "refusal" | "denied"; reason: string };

export interface Link {
  card(): Scorecard;
  /** Sends one entry, and updates `card`. It rejects with an error that has the response's `status`. */
  send(body: Entry & { seq: number; key: string }): Promise<unknown>;
  /** Fetches the whole of `card` again. */
  reload(): Promise<unknown>;
  /** An entry was refused and nothing builds on it, so it has been dropped. */
  dropped(reason: string): void;
  change(): void;
}

const keyed = (typed: Typed): Queued => ({ ...typed, key: newKey() });

export class Outbox {
  trouble: Trouble | undefined;
  sending = false;
  private retry = FIRST_RETRY;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private closed = false;

  constructor(
    private readonly url: string,
    private readonly link: Link,
  ) {}

  get queue(): Queue {
    const card = this.link.card();
    const stored = unsent()[card.id];
    const queue = stored && withoutLanded(stored, card);
    return queue?.entries.length ? queue : { url: this.url, seq: card.seq, entries: [] };
  }

  /** Queues an entry. After a refusal, it takes the place of the entry that was refused. */
  add(typed: Typed): void {
    const { entries } = this.queue;
    if (this.trouble?.kind === "refusal") this.restart([keyed(typed), ...entries.slice(1)]);
    else this.store({ ...this.queue, entries: [...entries, keyed(typed)] });
    this.flush();
  }

  /** Drops that many entries, by default all, and sends the rest after whatever the scorecard now has. */
  drop(count = Infinity): void {
    this.restart(this.queue.entries.slice(count));
    this.flush();
  }

  /** Undoes what the others have entered meanwhile, and then sends this phone's entries. */
  overrule(): void {
    const { seq, entries } = this.queue;
    this.restart([...rewindTo(linesOf(this.link.card()), seq).map(keyed), ...entries]);
    this.flush();
  }

  tryAgain(): void {
    this.trouble = undefined;
    this.flush();
  }

  async flush(): Promise<void> {
    if (this.sending || this.closed || (this.trouble && this.trouble.kind !== "offline")) return;
    clearTimeout(this.timer);
    this.sending = true;
    for (let more = true; more && !this.closed; ) more = await this.sendFirst();
    this.sending = false;
    this.link.change();
  }

  close(): void {
    this.closed = true;
    clearTimeout(this.timer);
  }

  /** Returns whether to go on to the next entry. */
  private async sendFirst(): Promise<boolean> {
    this.store(this.queue);
    const { seq, entries } = this.queue;
    const [first] = entries;
    if (!first) {
      this.trouble = undefined;
      return false;
    }
    try {
      await inTime(this.link.send({ ...first.entry, seq, key: first.key }));
      [this.trouble, this.retry] = [undefined, FIRST_RETRY];
      return true;
    } catch (error) {
      return this.failed(first, error as Error);
    }
  }

  private async failed(
    first: Queued,
    { status = 0, message }: Error & { status?: number },
  ): Promise<boolean> {
    const forbidden = status === 400 || status === 422;
    const answered = status >= 400 && status < 429;
    if (!answered || (!forbidden && !(await succeeds(inTime(this.link.reload()))))) {
      this.trouble = { kind: "offline" };
      this.timer = setTimeout(() => this.flush(), this.retry);
      this.retry = Math.min(2 * this.retry, LONGEST_RETRY);
      return false;
    }
    const { entries } = this.queue;
    if (entries[0]?.key !== first.key) return true; // another tab has dealt with it
    const undone = undoOfFirst(entries);
    const alone = entries.length === 1 && (forbidden || (first.entry.undo && status === 403));
    if (alone || (forbidden && undone > 0)) {
      if (undone < 0) this.link.dropped(message);
      this.restart(entries.slice(Math.max(0, undone) + 1));
      return true;
    }
    this.trouble =
      status === 409 ? { kind: "conflict" } : { kind: forbidden ? "refusal" : "denied", reason: message };
    return false;
  }

  private restart(entries: Queued[]): void {
    this.trouble = undefined;
    this.store({ url: this.url, seq: this.link.card().seq, entries });
  }

  private store(queue: Queue): void {
    storeQueue(this.link.card().id, queue);
    this.link.change();
  }
}

const succeeds = (task: Promise<unknown>) =>
  task.then(
    () => true,
    () => false,
  );

function inTime(request: Promise<unknown>): Promise<unknown> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error("No answer")), ANSWER_WITHIN);
    request.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
