import { useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../core/language";

interface Props {
  /** Each step in words, from step 1. */
  moves: string[];
  seq: number;
  seek(seq: number): void;
}

export function MoveList({ moves, seq, seek }: Props) {
  const list = useRef<HTMLOListElement>(null);
  useLayoutEffect(() => {
    const box = list.current;
    const current = box?.querySelector<HTMLElement>("[aria-current]");
    if (!box || !current) return;
    // scrollIntoView would drag the page away from the table too.
    box.scrollTop = current.offsetTop - (box.clientHeight - current.offsetHeight) / 2;
    if (box.contains(document.activeElement)) current.focus({ preventScroll: true });
  }, [seq]);
  return (
    <ol ref={list} class="moves" aria-label={t("Moves")}>
      {moves.map((words, index) => (
        <li key={index}>
          <button
            type="button"
            class="move"
            aria-current={index + 1 === seq ? "step" : undefined}
            tabIndex={index + 1 === seq ? 0 : -1}
            onClick={() => seek(index + 1)}
          >
            <span>{index + 1}</span> {words}
          </button>
        </li>
      ))}
    </ol>
  );
}
