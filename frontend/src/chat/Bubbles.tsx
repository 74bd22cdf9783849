// Shows each new line for a few seconds, beside the element that has its author's name in `data-speaker`.

import "./bubbles.css";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { useMessage } from "../core/messages";
import { usePreference } from "../core/preferences";
import { brief } from "../table/names";
import { type Box, middleOf, overlap, place } from "./placement";
import { type Line, type Said, textOf } from "./useChat";

const MOST = 4;
const MARGIN = 4;
const WIDTHS = ["min(13em, 56vw)", "8.5em"];
// These times are in milliseconds.
const SHOWN_FOR = 3500;
const A_LETTER = 50;
const LONGEST = 8000;

const KEEP_CLEAR =
  "button, a, input, select, label, img, .short-code, .mine, .seat-pieces, .status, .alerts > *, .bubble";
const AVOID = ".centre :is(svg, p, b, small), h1, h2, .medal, .forfeit, [data-speaker]";
const REACTION = /^\p{Extended_Pictographic}$/u;

/** Returns the boxes of what is on show. The result covers the board, so the board does not count then. */
const boxesOf = (selector: string, only = (_: HTMLElement) => true): Box[] =>
  [...document.querySelectorAll<HTMLElement>(selector)]
    .filter((each) => only(each) && !each.closest(".stage [inert], .visually-hidden"))
    .map((each) => each.getBoundingClientRect())
    .filter(({ width }) => width > 0);

function settle(bubble: HTMLElement, name: string, before?: Box): Box | undefined {
  const keepClear = boxesOf(KEEP_CLEAR, (each) => each !== bubble);
  if (before && !keepClear.some((other) => overlap(before, other))) return before;
  const room = { x: MARGIN, y: MARGIN, width: innerWidth - 2 * MARGIN, height: innerHeight - 2 * MARGIN };
  // Someone who has no seat speaks from the top of the table.
  const [speaker = room] = [
    ...boxesOf("[data-speaker]", ({ dataset }) => dataset.speaker === name),
    ...boxesOf("h1"),
  ];
  const sizes = WIDTHS.map((maxWidth) => {
    bubble.style.maxWidth = maxWidth;
    return { width: bubble.offsetWidth + 1, height: bubble.offsetHeight + 1 }; // both are rounded
  });
  const box = place(sizes, { room, speaker, keepClear, avoid: boxesOf(AVOID) });
  if (!box) return undefined;
  const [[x, y], [toX, toY]] = [middleOf(box), middleOf(speaker)];
  // Its one sharp corner points at the speaker.
  bubble.dataset.corner = `${toY < y ? "top" : "bottom"} ${toX < x ? "left" : "right"}`;
  Object.assign(bubble.style, {
    left: `${box.x}px`,
    top: `${box.y}px`,
    maxWidth: WIDTHS[sizes.findIndex(({ width }) => width === box.width)],
  });
  return box;
}

function Bubble({ line, onDone }: { line: Line; onDone(): void }) {
  const element = useRef<HTMLParagraphElement>(null);
  const text = textOf(line);
  useEffect(() => {
    const timer = setTimeout(onDone, Math.min(LONGEST, SHOWN_FOR + A_LETTER * text.length));
    return () => clearTimeout(timer);
  }, []);
  // The table changes under a bubble, which must then get out of the way.
  useLayoutEffect(() => {
    let next = 0;
    function follow(before?: Box) {
      const box = element.current && settle(element.current, line.name, before);
      if (box) next = requestAnimationFrame(() => follow(box));
      else onDone();
    }
    follow();
    return () => cancelAnimationFrame(next);
  }, []);
  return (
    <p ref={element} class={`bubble ${REACTION.test(text) ? "reaction" : ""}`}>
      <b>
        <bdi>{brief(line.name)}</bdi>
      </b>{" "}
      <bdi>{text}</bdi>
    </p>
  );
}

export function Bubbles() {
  const [wanted] = usePreference("bubbles", true);
  const [lines, setLines] = useState<Line[]>([]);
  useMessage<Said>("said", ({ line }) => {
    if (wanted) setLines((old) => [...old.filter(({ name }) => name !== line.name), line].slice(-MOST));
  });
  const drop = (line: Line) => () => setLines((old) => old.filter((other) => other !== line));
  // The chat itself reads each line out.
  return (
    <div class="bubbles" aria-hidden="true">
      {wanted && lines.map((line) => <Bubble key={line.id} line={line} onDone={drop(line)} />)}
    </div>
  );
}
