import "./entry.css";
import type { ComponentChildren } from "preact";

interface Props {
  title: string;
  /** `at` is the step that an entry leads to. */
  entries: { at: number; heading?: string; text: string; change?: string; badge?: ComponentChildren }[];
  /** By default, the list is open if it is short. */
  open?: boolean;
  seq: number;
  seek(seq: number): void;
}

const OPEN_UP_TO = 4;

export function StepList({ title, entries, open, seq, seek }: Props) {
  if (!entries.length) return null;
  return (
    <details class="analysis-steps" open={open ?? entries.length <= OPEN_UP_TO}>
      <summary>
        {title} <span class="badge">{entries.length}</span>
      </summary>
      {entries.map(({ at, heading, text, change, badge }) => (
        <button
          key={at}
          type="button"
          class="analysis-entry"
          aria-current={at === seq}
          onClick={() => seek(at)}
        >
          <span>
            {badge} {heading && <b>{heading}</b>} {text}
          </span>
          {change && <b>{change}</b>}
        </button>
      ))}
    </details>
  );
}
