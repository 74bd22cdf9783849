import { useRef, useState } from "preact/hooks";
import { complain } from "./toast";

// Long enough to swallow the second half of a double tap, and for the next page to start loading.
const REST = 500;

/** Runs one request at a time for a set of buttons, and shows why it failed. */
export function useTask(): [busy: boolean, run: (task: () => Promise<unknown>) => void] {
  const [busy, setBusy] = useState(false);
  const running = useRef(false);
  function mark(value: boolean) {
    running.current = value;
    setBusy(value);
  }
  function run(task: () => Promise<unknown>) {
    if (running.current) return;
    mark(true);
    task().then(
      () => setTimeout(mark, REST, false),
      (error) => {
        complain(error);
        mark(false);
      },
    );
  }
  return [busy, run];
}
