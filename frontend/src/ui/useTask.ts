import { useRef, useState } from "preact/hooks";
import { showError } from "./toast";

// Buttons stay busy long enough to ignore a double tap, and for the next page to start loading.
const REST = 500;

/** Runs one request at a time for a set of buttons. If a request fails, a toast says why. */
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
        showError(error);
        mark(false);
      },
    );
  }
  return [busy, run];
}
