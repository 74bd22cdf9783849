// Short animations that never block input. They do nothing for someone who prefers reduced motion.

import { type ComponentChild, render } from "preact";
import { useLayoutEffect } from "preact/hooks";

/** An element, or the value of its `data-anchor`. Every table has the anchors `seat-N` and `centre`. */
type Anchor = Element | string | null | undefined;

export const reducedMotion = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

const find = (anchor: Anchor) =>
  typeof anchor === "string" ? document.querySelector(`[data-anchor="${anchor}"]`) : anchor;

function middle(anchor: Anchor) {
  const box = find(anchor)?.getBoundingClientRect();
  return box && { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

export function animate(target: Anchor, keyframes: Keyframe[], timing: KeyframeAnimationOptions = {}) {
  if (reducedMotion() || document.hidden) return undefined;
  const defaults = { duration: 340, easing: "cubic-bezier(.2,.7,.3,1)", fill: "backwards" } as const;
  return find(target)?.animate(keyframes, { ...defaults, ...timing });
}

/** Slides an element from somewhere else to the place that it already has. */
export function arrive(target: Anchor, from: Anchor, timing?: KeyframeAnimationOptions): void {
  const [start, end] = [middle(from), middle(target)];
  if (!start || !end) return;
  const translate = `${start.x - end.x}px ${start.y - end.y}px`;
  animate(
    target,
    [
      { translate, scale: 0.6, opacity: 0, offset: 0 },
      { opacity: 1, offset: 0.2 },
    ],
    timing,
  );
}

/** Flies a temporary picture, such as `<Card />`, from one place to another. */
export function fly(
  picture: ComponentChild,
  from: Anchor,
  to: Anchor,
  timing?: KeyframeAnimationOptions,
): void {
  const [start, end] = [middle(from), middle(to)];
  if (!start || !end) return;
  const ghost = document.body.appendChild(document.createElement("div"));
  ghost.className = "ghost";
  ghost.ariaHidden = "true";
  render(picture, ghost);
  const keyframes = [
    { translate: `${start.x}px ${start.y}px`, opacity: 0 },
    { opacity: 1, offset: 0.1 },
    { opacity: 1, offset: 0.9 },
    { translate: `${end.x}px ${end.y}px`, opacity: 0 },
  ];
  const flight = animate(ghost, keyframes, { duration: 460, easing: "ease-in-out", ...timing });
  if (flight) flight.onfinish = () => ghost.remove();
  else ghost.remove();
}

export function shake(target: Anchor, timing?: KeyframeAnimationOptions): void {
  const keyframes = [0, -7, 6, -5, 3, 0].map((angle) => ({ rotate: `${angle}deg` }));
  animate(target, keyframes, { duration: 420, easing: "ease-in-out", ...timing });
}

/** Rolls a die into its place. */
export function tumble(target: Anchor, timing?: KeyframeAnimationOptions): void {
  const spread = (range: number) => (Math.random() - 0.5) * range;
  const thrown = { translate: `${spread(120)}px -70px`, rotate: `${spread(720)}deg`, scale: 1.3, opacity: 0 };
  animate(
    target,
    [
      { ...thrown, offset: 0 },
      { opacity: 1, offset: 0.25 },
    ],
    { duration: 520, ...timing },
  );
}

/** Calls back once the table has drawn a step that has just happened. Start animations here. */
export function useFreshStep({ seq, fresh }: { seq: number; fresh: boolean }, move: () => void): void {
  useLayoutEffect(() => {
    if (fresh) move();
  }, [seq]);
}
