import { useEffect } from "preact/hooks";

let plain = document.title;
let flags: { text: string }[] = [];

function show(): void {
  const flag = flags.at(-1);
  document.title = flag ? `● ${flag.text} · ${plain}` : plain;
}

/** Changes the tab's title, and returns the one that it had. */
export function replaceTitle(title: string): string {
  const before = plain;
  plain = title;
  show();
  return before;
}

/** Puts the text before the tab's title. If several components give a text, the newest is shown. */
export function useTitleFlag(text: string | null | undefined): void {
  useEffect(() => {
    if (!text) return;
    const flag = { text };
    flags.push(flag);
    show();
    return () => {
      flags = flags.filter((other) => other !== flag);
      show();
    };
  }, [text]);
}
