import { useEffect, useRef } from "preact/hooks";
import { useListener } from "../ui/useListener";

const USABLE = ":not(:disabled, [aria-disabled=true], [tabindex='-1'])";

/** Moves the focus to the next choice for keyboard users, since a played card takes the focus with it. */
export function useKeyboardFocus(toAct: boolean): void {
  const keyboard = useRef(false);
  useListener("keydown", () => {
    keyboard.current = true;
  });
  useListener("pointerdown", () => {
    keyboard.current = false;
  });
  useEffect(() => {
    const focused = document.activeElement;
    const lost = !focused || focused === document.body || focused.matches(":disabled");
    if (!toAct || !keyboard.current || !lost) return;
    const find = (choice: string) =>
      document.querySelector<HTMLElement>(`:is(.centre, .mine) ${choice}${USABLE}`);
    (find("[data-autofocus]") ?? find("button"))?.focus();
  });
}
